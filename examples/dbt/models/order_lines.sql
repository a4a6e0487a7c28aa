SELECT order_id, product
FROM read_csv('../../datasets/shop.csv')
WHERE qty > 0
