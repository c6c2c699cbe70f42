package org.ducklakejdbc.clients.tableau;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.ducklakejdbc.clients.Tree;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

/** Checks the XML against the schemas in a checkout of Tableau's connector SDK. */
@Tag("tableau-sdk")
class TableauSchemasIT {
  private static final String MANIFEST_SCHEMA = "connector_plugin_manifest_latest.xsd";

  @ParameterizedTest
  @CsvSource({
    "manifest.xml, " + MANIFEST_SCHEMA,
    "connectionFields.xml, connection_fields.xsd",
    "connectionMetadata.xml, connector_plugin_metadata.xsd",
    "connectionResolver.tdr, tdr_latest.xsd",
    "dialect.tdd, tdd_latest.xsd"
  })
  void connector(String file, String schema) throws IOException, SAXException {
    validate(Taco.read(file), schema);
  }

  /** The SDK describes this element only as part of a manifest. */
  @Test
  void customization() throws IOException, SAXException {
    Pattern element = Pattern.compile("(?s)<connection-customization.*</connection-customization>");
    String generic =
        element
            .matcher(Files.readString(Taco.GENERIC.resolve("ducklake.tdc")))
            .results()
            .findAny()
            .orElseThrow()
            .group();
    validate(element.matcher(Taco.read("manifest.xml")).replaceFirst(generic), MANIFEST_SCHEMA);
  }

  private static void validate(String xml, String schema) throws IOException, SAXException {
    Path file =
        Tree.ROOT.resolve(System.getProperty("tableau.sdk")).resolve("validation").resolve(schema);
    SchemaFactory.newDefaultInstance()
        .newSchema(file.toFile())
        .newValidator()
        .validate(new StreamSource(new StringReader(xml)));
  }
}
