"""Generates fixtures/shop.csv, a made-up coffee shop: python -m tests.shop > fixtures/shop.csv

Customers buy at random, and some of them also go through one of the STORIES. That is all there is to find.
"""

import random
from datetime import datetime, timedelta

N_CUSTOMERS = 400
STAPLES = ["beans", "tea", "mug", "cocoa", "syrup", "filters", "biscuits", "oat milk", "decaf", "jug"]
# Its steps, the usual days between them, and its share of the customers of each plan.
STORIES = [
    (["espresso maker", "grinder", "descaler"], [4, 30], {"basic": 0.35, "plus": 0.35}),
    (["sampler", "subscribe"], [9], {"basic": 0.03, "plus": 0.55}),
    (["late parcel", "refund", "churn"], [2, 3], {"basic": 0.25, "plus": 0.25}),
]
# Every item of a story also occurs by itself.
STRAYS = [item for steps, _, _ in STORIES for item in steps]


def events(draw, plan):
    """One customer's (day, item), in order. Churn ends their plan, but not their shopping."""
    items = draw.choices(STAPLES, k=draw.randint(2, 6)) + draw.choices(STRAYS, k=draw.randint(0, 1))
    found = [(draw.uniform(0, 180), item) for item in items]
    for steps, gaps, shares in STORIES:
        if draw.random() < shares[plan]:
            day = draw.uniform(0, 180 - sum(gaps))
            for item, gap in zip(steps, [0, *gaps], strict=True):
                day += gap * draw.lognormvariate(0, 0.4)
                found.append((day, item))
    return sorted(found)


def shop(seed=1):
    draw, lines = random.Random(seed), ["id,time,item,plan"]
    for customer in range(1, N_CUSTOMERS + 1):
        plan = "plus" if draw.random() < 0.4 else "basic"
        for day, item in events(draw, plan):
            time = datetime(2025, 1, 1) + timedelta(days=day)
            lines.append(f"{customer},{time:%Y-%m-%d %H:%M},{item},{plan}")
    return "\n".join(lines)


if __name__ == "__main__":
    print(shop())
