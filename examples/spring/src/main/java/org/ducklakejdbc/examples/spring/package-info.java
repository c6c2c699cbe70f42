/** Spring Boot on a lake: JdbcClient, nested transactions and Spring Data JDBC, behind HikariCP. */
@NullMarked
package org.ducklakejdbc.examples.spring;

import org.jspecify.annotations.NullMarked;
