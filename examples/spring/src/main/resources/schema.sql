CREATE OR REPLACE TABLE stock (product VARCHAR NOT NULL, quantity INTEGER NOT NULL);
CREATE OR REPLACE TABLE purchase (id UUID DEFAULT uuid(), customer VARCHAR NOT NULL, placed DATE NOT NULL);
CREATE OR REPLACE TABLE item (purchase UUID, purchase_key INTEGER, product VARCHAR, quantity INTEGER);
INSERT INTO stock VALUES ('apple', 10), ('mango', 2), ('pear', 4);
