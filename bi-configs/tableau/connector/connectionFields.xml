<?xml version="1.0" encoding="UTF-8"?>
<connection-fields>
  <field name="v-catalog" label="Catalog" value-type="selection" category="endpoint" default-value="postgresql">
    <selection-group>
      <option value="postgresql" label="PostgreSQL"/>
      <option value="sqlite" label="SQLite file"/>
    </selection-group>
  </field>
  <field name="server" label="Host or file" value-type="string" category="endpoint"/>
  <field name="port" label="Port" value-type="string" category="endpoint" default-value="5432">
    <conditions><condition field="v-catalog" value="postgresql"/></conditions>
  </field>
  <field name="v-database" label="Database" value-type="string" category="endpoint">
    <conditions><condition field="v-catalog" value="postgresql"/></conditions>
  </field>
  <field name="authentication" label="Authentication" value-type="selection" category="authentication"
         default-value="auth-user-pass">
    <selection-group>
      <option value="auth-user-pass" label="Username and password"/>
      <option value="auth-none" label="None"/>
    </selection-group>
  </field>
  <field name="username" label="Username" value-type="string" category="authentication">
    <conditions><condition field="authentication" value="auth-user-pass"/></conditions>
  </field>
  <field name="password" label="Password" value-type="string" category="authentication" secure="true">
    <conditions><condition field="authentication" value="auth-user-pass"/></conditions>
  </field>
  <field name="sslmode" label="Require SSL" value-type="boolean" category="general" default-value="">
    <conditions><condition field="v-catalog" value="postgresql"/></conditions>
    <boolean-options><false-value value=""/><true-value value="require"/></boolean-options>
  </field>
  <field name="v-options" label="URL options" value-type="string" category="advanced" optional="true"
         placeholder="memory_limit=4GB&amp;snapshot_version=12"/>
</connection-fields>
