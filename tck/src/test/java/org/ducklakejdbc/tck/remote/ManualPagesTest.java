package org.ducklakejdbc.tck.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.Examples.play;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import org.ducklakejdbc.tck.Examples;
import org.ducklakejdbc.tck.LakeExtension;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.MinioServer;
import org.junit.jupiter.api.Test;

/** Runs the SQL of the pages on storage. */
class ManualPagesTest extends OnMinio {

  private List<String> blocks(String page, String language) throws IOException {
    String text =
        Examples.page(page)
            .replace("s3://my-bucket/", files)
            .replace("https://my-bucket.s3.amazonaws.com/", minio.webAddress(files))
            .replace("my-key", MinioServer.KEY_ID)
            .replace("my-secret", minio.secret())
            .replaceAll("('|'ducklake:)(?=shop)", "$1" + Matcher.quoteReplacement(folder() + "/"));
    return Examples.blocks(text, language);
  }

  @Test
  void theWalkThroughRunsOnPostgresAndEndsOnTheWeb() throws Exception {
    write(files + "fruit.csv", blocks("walk-through", "csv").get(0));
    List<String> steps = blocks("walk-through", "sql");
    try (Lake lake = LakeExtension.newLake(CatalogKind.POSTGRESQL)) {
      play(
          steps.subList(0, steps.size() - 1),
          lake.connect(login("data_path=" + files + "lake/", "cache_directory=" + bucket.cache())));
    }
    minio.makePublic(files);
    assertThat(minio.list(files + "public/shop.ducklake.files/")).hasSize(2);
    play(steps.subList(steps.size() - 1, steps.size()), open(""));
  }

  @Test
  void theExamplesOfStorageRun() throws Exception {
    play(blocks("storage", "sql"), open("", endpoint()));
  }
}
