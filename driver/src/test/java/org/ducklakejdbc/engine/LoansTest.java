package org.ducklakejdbc.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class LoansTest extends EngineFixture {
  @Test
  void lentRowsAreReadByHandleUntilTheLoanEnds() {
    String sql = "SELECT c1 FROM " + Loans.rows("$1");
    long few;
    try (Loans loans = engine.newLoans()) {
      few = loans.lendRows(2, List.of(List.of("a", "é🦆\0"), Arrays.asList("b", null)));
      List<List<String>> rows =
          IntStream.range(0, 5000).mapToObj(i -> List.of("x", "number " + i, "z")).toList();
      long many = loans.lendRows(3, rows);
      assertThat(texts(sql, few)).containsExactly("é🦆\0", null);
      assertThat(texts(sql, many)).isEqualTo(rows.stream().map(row -> row.get(1)).toList());
      assertThat(text("SELECT count(*) FROM " + Loans.rows("" + many))).isEqualTo("5000");
      assertThat(texts(sql, loans.lendRows(2, List.of()))).isEmpty();
    }
    assertThat(failure(() -> texts(sql, few))).hasMessageContaining("Nothing is on loan");
  }

  @Test
  void isLiveAgreesWithTheBitmapsInAnyOrder() {
    RoaringBitmap deleted = RoaringBitmap.bitmapOf(new Random(1).ints(30000, 0, 200000).toArray());
    deleted.add(70_000L, 140_000L);
    deleted.runOptimize();
    List<String> live =
        IntStream.range(0, 200000)
            .filter(i -> !deleted.contains(i))
            .mapToObj(Integer::toString)
            .toList();
    try (Loans loans = engine.newLoans()) {
      long handle = loans.lendDeletes(Arrays.asList(null, deleted));
      long other = loans.lendDeletes(List.of(deleted, new RoaringBitmap()));
      for (String order : List.of("i", "hash(i)", "i % 2, i")) {
        connection.execute(
            "CREATE OR REPLACE TEMP TABLE t AS SELECT f::UBIGINT AS f, i"
                + " FROM range(2) a(f), range(200000) b(i) ORDER BY f, "
                + order);
        String sql =
            "SELECT i FROM t WHERE f = $2 AND " + Loans.isLive("$1", "f", "i") + " ORDER BY i";
        assertThat(texts(sql, handle, 1)).isEqualTo(live);
        assertThat(texts(sql, handle, 0)).hasSize(200000);
        assertThat(texts(sql, other, 0)).isEqualTo(live);
        assertThat(failure(() -> texts(sql, 7L, 0))).hasMessageContaining("Nothing is on loan");
      }
    }
  }

  @Test
  void positionsAreUnsignedAndMayPassThirtyTwoBits() {
    try (Loans loans = engine.newLoans()) {
      long handle = loans.lendDeletes(List.of(RoaringBitmap.bitmapOf(0, -1)));
      String sql = "FROM range(4294967294, $2) t(i) WHERE " + Loans.isLive("$1", "0", "i");
      assertThat(texts(sql, handle, 4294967296L)).containsExactly("4294967294");
      assertThat(texts(sql, handle, 4294967297L)).containsExactly("4294967294", "4294967296");
    }
  }
}
