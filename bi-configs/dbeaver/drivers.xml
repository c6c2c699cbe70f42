<?xml version="1.0" encoding="UTF-8"?>
<drivers>
  <provider id="generic">
    <driver id="ducklake" name="DuckLake" class="org.ducklakejdbc.DuckLakeDriver" url="jdbc:ducklake:sqlite:{file}"
            description="A DuckLake, with its catalog in SQLite or PostgreSQL" custom="true" allowsEmptyPassword="true">
      <library type="jar" path="${home}/ducklake/ducklake-jdbc-all.jar" custom="true"/>
      <parameter name="supports-indexes" value="false"/>
      <parameter name="supports-references" value="false"/>
      <parameter name="supports-table-constraints" value="false"/>
      <parameter name="supports-limits" value="true"/>
      <parameter name="supports-multiple-results" value="true"/>
      <parameter name="supports-stored-code" value="true"/>
      <parameter name="supports-views" value="true"/>
      <parameter name="use-search-string-escape" value="true"/>
    </driver>
  </provider>
</drivers>
