/** TPC-H's data, queries and answers, for tests and the benchmark. */
@NullMarked
package org.ducklakejdbc.tck.tpch;

import org.jspecify.annotations.NullMarked;
