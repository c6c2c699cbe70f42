/** The places where files can be: this machine, S3 and HTTP. Knows nothing of lakes or Parquet. */
@NullMarked
package org.ducklakejdbc.store;

import org.jspecify.annotations.NullMarked;
