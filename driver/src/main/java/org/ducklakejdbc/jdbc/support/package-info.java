/** What the JDBC classes share: errors, type codes, and conversions to and from java.sql values. */
@NullMarked
package org.ducklakejdbc.jdbc.support;

import org.jspecify.annotations.NullMarked;
