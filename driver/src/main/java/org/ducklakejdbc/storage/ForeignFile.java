package org.ducklakejdbc.storage;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.ducklakejdbc.metadata.ColumnStatistics;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.LakeException;

/** The footer of a Parquet file that another program wrote. */
public final class ForeignFile {
  private static final Set<CompressionCodec> UNREADABLE =
      Set.of(CompressionCodec.LZO, CompressionCodec.LZ4);

  private final FileMetaData footer;
  private final long footerSize;
  private final List<ParquetColumn> columns;

  /** {@code refusal} makes the error for a reason why the engine could not read the file. */
  public ForeignFile(Footer.Tail file, Function<String, LakeException> refusal) {
    Footer read = Footer.read(file, null, true, refusal);
    this.footerSize = read.length();
    this.footer = read.metadata();
    this.columns = read.columns();
    if (footer.isSetEncryption_algorithm()) {
      throw refusal.apply("it is encrypted");
    }
    if (footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum() != rowCount()) {
      throw refusal.apply("its footer and its row groups count different numbers of rows");
    }
    for (RowGroup group : footer.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        if (!chunk.isSetMeta_data()
            || (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty())) {
          throw refusal.apply("it only describes rows that are in other files");
        } else if (UNREADABLE.contains(chunk.getMeta_data().getCodec())) {
          throw refusal.apply(
              "the engine cannot read its compression, " + chunk.getMeta_data().getCodec());
        }
      }
    }
  }

  public long footerSize() {
    return footerSize;
  }

  public long rowCount() {
    return footer.getNum_rows();
  }

  public long rowGroupCount() {
    return footer.getRow_groupsSize();
  }

  public List<ParquetColumn> columns() {
    return columns;
  }

  /** What the footer says of a leaf whose values are read as the given type. */
  public ColumnStatistics statistics(ParquetColumn leaf, ColumnType readAs) {
    return new FooterStatistics(leaf, readAs)
        .of(
            footer.getRow_groups().stream()
                .map(group -> group.getColumns().get(leaf.chunk()).getMeta_data())
                .toList());
  }
}
