package org.ducklakejdbc.hot;

import java.util.List;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.sql.scan.Demand;
import org.ducklakejdbc.sql.scan.ListedFile;
import org.ducklakejdbc.sql.scan.ScanInputs;
import org.ducklakejdbc.sql.scan.ScanPlan;

/** A table's committed files at one snapshot. Any thread may use it. */
public interface Source {
  Table table();

  long snapshotId();

  /** In order of their ids. */
  List<DataFile> files();

  boolean isRemote();

  /** Tells apart the logins with which its files are read. */
  String login();

  /** The files with their deletes. This and {@link #open} fail rather than fetch a remote file. */
  List<ListedFile> list(EngineConnection engine);

  List<ScanPlan.File> open(List<ListedFile> files, Demand demand, ScanInputs inputs);
}
