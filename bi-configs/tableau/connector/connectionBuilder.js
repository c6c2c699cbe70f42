(function dsbuilder(attr) {
  var catalog = attr["v-catalog"] === "sqlite"
      ? "sqlite:" + attr["server"]
      : "postgresql://" + attr["server"] + ":" + attr["port"] + "/" + encodeURIComponent(attr["v-database"]);
  return ["jdbc:ducklake:" + catalog + (attr["v-options"] ? "?" + attr["v-options"] : "")];
})
