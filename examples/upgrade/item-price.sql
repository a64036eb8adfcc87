SELECT shop, max(cents / items) AS dearest_item FROM orders GROUP BY shop;
