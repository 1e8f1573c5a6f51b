"""Indian Rummy's scores beside a second scorer's: ``python -m tests.benchmarks.indian_scores``."""

from collections import Counter

from tests.properties.indian_referee import check_a_hand

if __name__ == "__main__":
    endings = Counter(str(check_a_hand(2 + seed // 5 % 5, seed)) for seed in range(2000))
    print(f"The scorers agree on {endings.total():,} hands: {dict(endings)}")
