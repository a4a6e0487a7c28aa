import sqlmine


def model(dbt, session):
    lines = dbt.ref("order_lines")
    baskets = sqlmine.baskets(lines, con=session, basket="order_id", item="product")
    return baskets.rules(min_support=0.02, min_confidence=0.6)
