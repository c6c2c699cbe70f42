package org.ducklakejdbc.examples.spring;

import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/** An aggregate. The table's default generates its id. */
record Purchase(@Id @Nullable UUID id, String customer, LocalDate placed, List<Item> items) {
  record Item(String product, int quantity) {}
}
