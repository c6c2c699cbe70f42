(function propertiesbuilder(attr) {
  // With read_only, a mistyped path is an error instead of a new, empty lake.
  var properties = {"read_only": "true"};
  if (attr["v-catalog"] === "sqlite") {
    return properties;
  }
  // The login stays out of the URL, which Tableau logs.
  if (attr["authentication"] === "auth-user-pass") {
    properties["user"] = attr["username"];
    properties["password"] = attr["password"];
  }
  if (attr["sslmode"]) {
    properties["sslmode"] = attr["sslmode"];
  }
  return properties;
})
