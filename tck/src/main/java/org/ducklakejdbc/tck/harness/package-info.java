/** Throwaway lakes on every kind of catalog, and their servers, for tests and the benchmark. */
@NullMarked
package org.ducklakejdbc.tck.harness;

import org.jspecify.annotations.NullMarked;
