<?xml version="1.0" encoding="UTF-8"?>
<connector-plugin class="ducklake_jdbc" superclass="jdbc" name="DuckLake" plugin-version="0.1.0" version="18.1"
                  min-version-tableau="2021.3">
  <vendor-information>
    <company name="ducklake-jdbc"/>
    <support-link url="https://ducklake.select"/>
  </vendor-information>
  <connection-customization class="ducklake_jdbc" enabled="true" version="10.0">
    <vendor name="ducklake-jdbc"/>
    <driver name="ducklake"/>
    <customizations>
      <customization name="CAP_CREATE_TEMP_TABLES" value="no"/>
      <customization name="CAP_SELECT_INTO" value="no"/>
      <customization name="CAP_SELECT_TOP_INTO" value="no"/>
      <customization name="CAP_JDBC_METADATA_GET_INDEX_INFO" value="no"/>
      <customization name="CAP_JDBC_METADATA_READ_FOREIGNKEYS" value="no"/>
      <customization name="CAP_JDBC_METADATA_READ_PRIMARYKEYS" value="no"/>
      <customization name="CAP_ESCAPE_UNDERSCORE_IN_NAMES" value="yes"/>
      <customization name="CAP_JDBC_QUERY_ASYNC" value="yes"/>
      <customization name="CAP_JDBC_QUERY_CANCEL" value="yes"/>
      <customization name="CAP_QUERY_BOOLEXPR_TO_INTEXPR" value="no"/>
      <customization name="CAP_QUERY_GROUP_BY_BOOL" value="yes"/>
      <customization name="CAP_QUERY_GROUP_BY_DEGREE" value="yes"/>
      <customization name="CAP_QUERY_JOIN_ACROSS_SCHEMAS" value="yes"/>
      <customization name="CAP_QUERY_SORT_BY" value="yes"/>
      <customization name="CAP_QUERY_SUBQUERIES" value="yes"/>
      <customization name="CAP_QUERY_SUBQUERIES_WITH_TOP" value="yes"/>
      <customization name="CAP_QUERY_TOP_N" value="yes"/>
      <customization name="CAP_QUERY_WHERE_FALSE_METADATA" value="yes"/>
      <customization name="CAP_SUPPORTS_UNION" value="yes"/>
      <customization name="CAP_SUPPORTS_SPLIT_FROM_LEFT" value="yes"/>
      <customization name="CAP_SUPPORTS_SPLIT_FROM_RIGHT" value="yes"/>
    </customizations>
  </connection-customization>
  <connection-fields file="connectionFields.xml"/>
  <connection-metadata file="connectionMetadata.xml"/>
  <connection-resolver file="connectionResolver.tdr"/>
  <dialect file="dialect.tdd"/>
</connector-plugin>
