package org.ducklakejdbc.examples.spring;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Checkout {
  private final Stock stock;
  private final Purchases purchases;

  Checkout(Stock stock, Purchases purchases) {
    this.stock = stock;
    this.purchases = purchases;
  }

  /** Buys those items that are in stock. The changes to all three tables become one snapshot. */
  @Transactional
  Purchase buy(String customer, LocalDate day, Purchase.Item... wanted) {
    List<Purchase.Item> taken = new ArrayList<>();
    for (Purchase.Item item : wanted) {
      try {
        stock.take(item);
        taken.add(item);
      } catch (Stock.SoldOutException e) {
        System.out.println("Not enough for " + item);
      }
    }
    return purchases.save(new Purchase(null, customer, day, taken));
  }
}
