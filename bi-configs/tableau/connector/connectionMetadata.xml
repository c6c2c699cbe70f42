<?xml version="1.0" encoding="UTF-8"?>
<connection-metadata>
  <!-- The dialog names one lake, so there is no database to choose. -->
  <database enabled="false"/>
  <schema enabled="true"/>
  <table enabled="true"/>
</connection-metadata>
