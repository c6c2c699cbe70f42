package org.ducklakejdbc.examples.spring;

import java.time.LocalDate;
import org.ducklakejdbc.examples.spring.Purchase.Item;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.data.domain.Limit;

/** Takes the lake's URL as {@code --spring.datasource.url=…}. */
@SpringBootApplication
public class SpringExample {
  public static void main(String[] arguments) {
    SpringApplication.run(SpringExample.class, arguments).close();
  }

  @Bean
  CommandLineRunner shop(Checkout checkout, Stock stock, Purchases purchases) {
    return arguments -> {
      LocalDate day = LocalDate.of(2026, 3, 2);
      Purchase first = checkout.buy("cafe", day, new Item("pear", 1));
      checkout.buy("cafe", day.plusDays(1), new Item("mango", 5), new Item("apple", 3));
      System.out.println("Stock: " + stock.levels());

      Purchase latest = purchases.findByCustomerOrderByPlacedDesc("cafe", Limit.of(1)).get(0);
      System.out.println("Latest: " + latest.placed() + " " + latest.items());

      purchases.save(new Purchase(latest.id(), "bakery", latest.placed(), latest.items()));
      purchases.delete(first);
      System.out.println("Purchases: " + purchases.count());
    };
  }
}
