"""The benchmark's JPype client. Each line of input is a call in JSON, and gets a line in answer.

Its one argument is the driver's jar. Session.java and Event.java say what the calls do.
"""

import json
import sys
from datetime import datetime, timedelta

import jpype
import jpype.dbapi2

START = datetime(2026, 1, 1)


def column(result, label):
    with result:
        return [str(result.getString(label)) for _ in iter(result.next, False)]


class Session:
    def connect(self, driver, url, properties, set_up):
        self.connection = jpype.dbapi2.connect(url, driver=driver, driver_args=properties)
        with self.connection.cursor() as cursor:
            for sql in set_up:
                cursor.execute(sql)

    def rows(self, sql, *parameters):
        with self.connection.cursor() as cursor:
            return cursor.execute(sql, parameters).fetchall()

    def value(self, sql, *parameters):
        return self.rows(sql, *parameters)[0][0]

    def browse(self):
        jdbc = self.connection.connection
        metadata, catalog = jdbc.getMetaData(), jdbc.getCatalog()
        return [
            f"{table}.{name}"
            for table in column(metadata.getTables(catalog, "main", "%", None), "TABLE_NAME")
            for name in column(metadata.getColumns(catalog, "main", table, "%"), "COLUMN_NAME")
        ]

    def fetch(self, sql):
        return sum(
            int(number) + len(name) + int(weight) + int(price) + seen.second
            for number, name, weight, price, seen in self.rows(sql)
        )

    def insert(self, sql, rows):
        decimal = jpype.JClass("java.math.BigDecimal").valueOf  # JPype cannot bind Python's Decimal.
        events = [(i, f"name {i}", i / 2, decimal(i, 2), START + timedelta(seconds=i)) for i in range(rows)]
        with self.connection.cursor() as cursor:
            return int(cursor.executemany(sql, events).rowcount)

    def close(self):
        self.connection.close()


jpype.startJVM(classpath=[sys.argv[1]])
session = Session()
for line in sys.stdin:
    method, *arguments = json.loads(line)
    answer = getattr(session, method)(*arguments)
    if method != "close":
        session.connection.commit()  # JPype turns auto-commit off.
    print(json.dumps(answer), flush=True)
