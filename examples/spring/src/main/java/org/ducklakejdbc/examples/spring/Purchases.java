package org.ducklakejdbc.examples.spring;

import java.util.List;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.repository.ListCrudRepository;

interface Purchases extends ListCrudRepository<Purchase, UUID> {
  List<Purchase> findByCustomerOrderByPlacedDesc(String customer, Limit limit);
}
