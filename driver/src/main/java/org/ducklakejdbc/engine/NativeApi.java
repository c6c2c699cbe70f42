package org.ducklakejdbc.engine;

import java.nio.ByteBuffer;
import org.duckdb.DuckDBResultSetMetaData;
import org.duckdb.QueryProgress;
import org.jspecify.annotations.Nullable;

/**
 * The native functions of DuckDB's driver that we call, under their own names. Its public classes
 * cannot read nested vectors, hide errors in mid-result and cannot interrupt a fetch.
 *
 * <p>A buffer is a native pointer, so none may be used after it is destroyed. Failures are {@code
 * LakeException}s.
 */
interface NativeApi {
  NativeApi DUCKDB = Internals.implement(NativeApi.class);

  ByteBuffer duckdb_jdbc_prepare(ByteBuffer connection, byte[] sql);

  DuckDBResultSetMetaData duckdb_jdbc_prepared_statement_meta(ByteBuffer statement);

  ByteBuffer duckdb_jdbc_execute_capi(ByteBuffer statement, @Nullable Object[] parameters);

  void duckdb_jdbc_release(ByteBuffer statement);

  void duckdb_jdbc_interrupt(ByteBuffer connection);

  QueryProgress duckdb_jdbc_query_progress(ByteBuffer connection);

  long duckdb_column_count(ByteBuffer result);

  byte[] duckdb_column_name(ByteBuffer result, long column);

  int duckdb_column_type(ByteBuffer result, long column);

  @Nullable ByteBuffer duckdb_fetch_chunk(ByteBuffer result);

  byte @Nullable [] duckdb_result_error(ByteBuffer result);

  void duckdb_destroy_result(ByteBuffer result);

  long duckdb_data_chunk_get_size(ByteBuffer chunk);

  ByteBuffer duckdb_data_chunk_get_vector(ByteBuffer chunk, long column);

  void duckdb_destroy_data_chunk(ByteBuffer chunk);

  ByteBuffer duckdb_vector_get_column_type(ByteBuffer vector);

  ByteBuffer duckdb_vector_get_data(ByteBuffer vector, long bytes);

  @Nullable ByteBuffer duckdb_vector_get_validity(ByteBuffer vector, long rows);

  ByteBuffer duckdb_list_vector_get_child(ByteBuffer vector);

  ByteBuffer duckdb_array_vector_get_child(ByteBuffer vector);

  ByteBuffer duckdb_struct_vector_get_child(ByteBuffer vector, long index);

  ByteBuffer duckdb_create_logical_type(int id);

  int duckdb_get_type_id(ByteBuffer type);

  int duckdb_decimal_width(ByteBuffer type);

  int duckdb_decimal_scale(ByteBuffer type);

  long duckdb_array_type_array_size(ByteBuffer type);

  long duckdb_struct_type_child_count(ByteBuffer type);

  byte[] duckdb_struct_type_child_name(ByteBuffer type, long index);

  long duckdb_enum_dictionary_size(ByteBuffer type);

  byte[] duckdb_enum_dictionary_value(ByteBuffer type, long index);

  void duckdb_destroy_logical_type(ByteBuffer type);

  ByteBuffer duckdb_create_scalar_function();

  void duckdb_scalar_function_set_name(ByteBuffer function, byte[] name);

  void duckdb_scalar_function_add_parameter(ByteBuffer function, ByteBuffer type);

  void duckdb_scalar_function_set_return_type(ByteBuffer function, ByteBuffer type);

  void duckdb_scalar_function_set_extra_info(ByteBuffer function, Object wrapper);

  void duckdb_scalar_function_set_function(ByteBuffer function);

  int duckdb_register_scalar_function(ByteBuffer connection, ByteBuffer function);

  void duckdb_destroy_scalar_function(ByteBuffer function);

  ByteBuffer duckdb_create_table_function();

  void duckdb_table_function_set_name(ByteBuffer function, byte[] name);

  void duckdb_table_function_add_parameter(ByteBuffer function, ByteBuffer type);

  void duckdb_table_function_supports_projection_pushdown(ByteBuffer function, boolean supports);

  void duckdb_table_function_set_extra_info(ByteBuffer function, Object wrapper);

  void duckdb_table_function_set_bind(ByteBuffer function);

  void duckdb_table_function_set_init(ByteBuffer function);

  void duckdb_table_function_set_local_init(ByteBuffer function);

  void duckdb_table_function_set_function(ByteBuffer function);

  int duckdb_register_table_function(ByteBuffer connection, ByteBuffer function);

  void duckdb_destroy_table_function(ByteBuffer function);
}
