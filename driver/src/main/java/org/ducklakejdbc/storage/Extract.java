package org.ducklakejdbc.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * A Parquet file of its own for some columns in a run of another's row groups. It has the whole
 * schema. In place of each other column it has zeros, which no reader takes for values.
 */
public final class Extract {
  /** No more than the least that an encrypted chunk takes. */
  static final int ZEROS = 64;

  /** Old writers left the header of a dictionary out of its chunk's length. */
  private static final Pattern MISCOUNTS = Pattern.compile("parquet-mr( version 1\\.[0-2]\\..*)?");

  /** A column chunk: where it is in the original, its length, and where it is in the extract. */
  public record Chunk(long source, long length, long target) {}

  private final Footer footer;
  private final List<RowGroup> groups;
  private final BitSet leaves = new BitSet();
  private final List<Chunk> chunks = new ArrayList<>();

  /** The columns are given by their positions at the top level. */
  public Extract(Footer footer, int firstGroup, int endGroup, IntPredicate hasColumn) {
    this.footer = footer;
    this.groups = footer.metadata().getRow_groups().subList(firstGroup, endGroup);
    List<ParquetColumn> columns = footer.columns();
    int leafCount = groups.isEmpty() ? 0 : groups.get(0).getColumnsSize();
    for (int i = 0; i < columns.size() && leafCount > 0; i++) {
      leaves.set(
          columns.get(i).chunk(),
          i + 1 < columns.size() ? columns.get(i + 1).chunk() : leafCount,
          hasColumn.test(i));
    }
    long position = footer.start().length;
    for (RowGroup group : groups) {
      position += ZEROS;
      for (int leaf : leaves.stream().toArray()) {
        ColumnMetaData chunk = group.getColumns().get(leaf).getMeta_data();
        chunks.add(new Chunk(Footer.startOf(chunk), chunk.getTotal_compressed_size(), position));
        position += chunk.getTotal_compressed_size();
      }
    }
  }

  /** Whether the footer can be trusted, and written again with all that it says. */
  public static boolean isPossible(Footer footer, long fileSize) {
    FileMetaData file = footer.metadata();
    return !MISCOUNTS.matcher(requireNonNullElse(file.getCreated_by(), "")).matches()
        && file.getSchema().stream()
            .allMatch(element -> !element.isSetLogicalType() || element.getLogicalType().isSet())
        && (!file.isSetColumn_orders()
            || file.getColumn_orders().stream().allMatch(ColumnOrder::isSet))
        && file.getRow_groups().stream()
            .flatMap(group -> group.getColumns().stream())
            .allMatch(chunk -> chunk.isSetMeta_data() && isWithin(chunk.getMeta_data(), fileSize));
  }

  private static boolean isWithin(ColumnMetaData chunk, long fileSize) {
    long start = Footer.startOf(chunk);
    return start >= 0
        && chunk.getTotal_compressed_size() >= 0
        && chunk.getTotal_compressed_size() <= fileSize - start;
  }

  public List<Chunk> chunks() {
    return chunks;
  }

  /** Writes all but the chunks. */
  public void writeFrame(FileChannel file) throws IOException {
    FileMetaData original = footer.metadata();
    FileMetaData own =
        new FileMetaData(
                original.getVersion(),
                original.getSchema(),
                groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                new ArrayList<>())
            .setKey_value_metadata(original.getKey_value_metadata())
            .setCreated_by(original.getCreated_by())
            .setColumn_orders(original.getColumn_orders())
            .setEncryption_algorithm(original.getEncryption_algorithm());
    long position = LocalFiles.write(file, 0, ByteBuffer.wrap(footer.start()));
    for (RowGroup group : groups) {
      RowGroup moved = group.deepCopy().setFile_offset(position);
      position = LocalFiles.write(file, position, ByteBuffer.allocate(ZEROS));
      for (int leaf = 0; leaf < moved.getColumnsSize(); leaf++) {
        ColumnChunk chunk = moved.getColumns().get(leaf);
        ColumnMetaData column = chunk.getMeta_data();
        if (leaves.get(leaf)) {
          Footer.place(
              chunk,
              position,
              position + column.getData_page_offset() - Footer.startOf(column),
              column.getTotal_compressed_size());
          position += column.getTotal_compressed_size();
        } else {
          Footer.place(chunk, moved.getFile_offset(), moved.getFile_offset(), ZEROS);
        }
      }
      own.addToRow_groups(moved.setTotal_compressed_size(position - moved.getFile_offset()));
    }
    LocalFiles.write(file, position, ByteBuffer.wrap(footer.encode(own)));
  }
}
