package org.ducklakejdbc.config;

import java.util.List;

/**
 * The part of a URL that says where the catalog is.
 *
 * @param options what it says as options, such as a server's host, port and login
 * @param shown its text without any password
 * @param length how many characters it takes, up to the "?" or the end
 */
record Address(List<UrlOption> options, String shown, int length) {
  /** An address that is plain text up to the first "?". */
  static Address plain(String text) {
    int end = text.indexOf('?');
    String address = end < 0 ? text : text.substring(0, end);
    return new Address(List.of(), address, address.length());
  }
}
