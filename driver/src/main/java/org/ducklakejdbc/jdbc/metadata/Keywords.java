package org.ducklakejdbc.jdbc.metadata;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Set;

/** Tells DuckDB's own keywords from those of SQL:2003, which JDBC wants left out. */
final class Keywords {
  private static final Set<String> STANDARD =
      Set.of(
          """
          abs absolute action ada add admin after all allocate alter always and any are array as
          asc asensitive assertion assignment asymmetric at atomic attribute attributes
          authorization avg before begin bernoulli between bigint binary blob boolean both breadth
          by call called cardinality cascade cascaded case cast catalog catalog_name ceil ceiling
          chain char character characteristics characters check clob close coalesce collate
          collation collect column commit committed condition connect connection constraint
          constraints constructor contains continue convert corresponding count create cross cube
          current current_date current_path current_role current_time current_timestamp
          current_user cursor cycle data date day deallocate dec decimal declare default defaults
          deferrable deferred defined definer degree delete depth deref derived desc describe
          descriptor deterministic diagnostics disconnect dispatch distinct domain double drop
          dynamic each element else end equals escape every except exception exclude excluding
          exec execute exists exp external extract false fetch filter final first float floor
          following for foreign found free from full function fusion general generated get global
          go goto grant granted group grouping having hierarchy hold hour identity immediate
          implementation in including increment indicator initially inner inout input insensitive
          insert instance instantiable int integer intersect intersection interval into invoker is
          isolation join key language large last lateral leading left length level like ln local
          localtime localtimestamp locator lower map match matched max maxvalue member merge
          method min minute minvalue mod modifies module month more multiset name names national
          natural nchar nclob nesting new next no none normalize normalized not null nullable
          nullif nulls number numeric object octets of old on only open option options or order
          ordering ordinality others out outer output over overlaps overlay overriding pad
          parameter partial partition path placing position power preceding precision prepare
          preserve primary prior privileges procedure public range rank read reads real recursive
          ref references referencing relative release repeatable restart restrict result return
          returns revoke right role rollback rollup routine row rows savepoint scale schema scope
          scroll search second section security select self sensitive sequence serializable
          session session_user set sets similar simple size smallint some source space specific
          sql sqrt start state statement static structure style submultiset substring sum
          symmetric system system_user table tablesample temporary then ties time timestamp to
          trailing transaction transform translate translation treat trigger trim true type
          uescape unbounded uncommitted under union unique unknown unnamed unnest update upper
          usage user using value values varchar varying view when whenever where window with
          within without work write year zone
          """
              .split("\\s"));

  private Keywords() {}

  static String beyondStandard(Set<String> lowerCaseKeywords) {
    return lowerCaseKeywords.stream()
        .filter(keyword -> !STANDARD.contains(keyword))
        .map(keyword -> keyword.toUpperCase(Locale.ROOT))
        .sorted()
        .collect(joining(","));
  }
}
