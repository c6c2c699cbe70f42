/** The command line, which is a JDBC client like any other. */
@NullMarked
package org.ducklakejdbc.cli;

import org.jspecify.annotations.NullMarked;
