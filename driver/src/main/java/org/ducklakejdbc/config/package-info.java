/**
 * Turns a URL and properties into settings. A malformed URL can hold a password anywhere, so no
 * message here quotes text that has not been recognised as something else.
 */
@NullMarked
package org.ducklakejdbc.config;

import org.jspecify.annotations.NullMarked;
