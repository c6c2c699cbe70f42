package org.ducklakejdbc.clients;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** An element of a configuration file. */
public record Xml(Element element) {
  public static Xml parse(String text) {
    try {
      return new Xml(
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(new InputSource(new StringReader(text)))
              .getDocumentElement());
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The descendants of this name. */
  public List<Xml> all(String name) {
    NodeList nodes = element.getElementsByTagName(name);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> new Xml((Element) nodes.item(i)))
        .toList();
  }

  public Xml first(String name) {
    return all(name).get(0);
  }

  /** The {@code name} and {@code value} attributes of the descendants of this name. */
  public Map<String, String> values(String name) {
    return all(name).stream()
        .collect(Collectors.toMap(each -> each.get("name"), each -> each.get("value")));
  }

  /** An attribute; empty if missing. */
  public String get(String attribute) {
    return element.getAttribute(attribute);
  }

  public String text() {
    return element.getTextContent();
  }
}
