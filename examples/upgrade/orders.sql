-- The table that the other two jobs read. One order in a thousand has no items.
CREATE TABLE orders USING parquet AS
SELECT id, id % 5 AS shop, IF(id % 1000 = 0, 0, 1 + id % 7) AS items, 100 + id % 900 AS cents
FROM range(0, 100000, 1, 2);
