"""Numbers fitted by tests/benchmarks/fitting.py, which writes this file.

A weight is a constant, a slope and a bend, over the stage of the hand.
"""

HABITS: dict[str, tuple[int, ...]] = {
    "patient": (100, 99, 93, 40, 121, 18, 19, 7, 11, 3, 173),
    "eager": (38, 40, 46, 16, 83, 0, 40, 7, 5, 13, 238),
    "gin_only": (54, 58, 91, 23, 42, 4, 8),
    "race": (80, 97, 62, 10, 6, 1, 20),
}

CLUE_WEIGHTS: dict[str, tuple[tuple[int, int, int], ...]] = {
    "patient": (
        (158, -911, 1271),  # unmatched cards
        (-8, 74, -120),  # unmatched cards, squared
        (17, -95, 288),  # deadwood
        (-38, -66, -134),  # live cards that would meld with the unmatched
        (-236, 2529, -2861),  # unmatched cards dearer than the last discard
        (468, -1093, 867),  # cards of a discarded rank
        (97, -112, 115),  # cards beside a discard
        (438, -113, -90),  # cards taken and not melded
        (311, 183, -495),  # discards that would meld
        (395, -129, -214),  # cards passed that would meld
        (83, 24, -139),  # the last discard or card passed would meld
        (322, -105, -726),  # could have knocked
        (144, -476, 399),  # deadwood, if it could have knocked
        (1102, 728, 497),  # could have gone gin or out
        (-85, 232, -442),  # cards of the reader's that would meld with the unmatched
        (-7, 103, -447),  # unmatched cards that the reader's melds want
        (19, 16, -531),  # the melded cards are not all in threes
    ),
    "eager": (
        (29, -129, 262),  # unmatched cards
        (-8, 62, -66),  # unmatched cards, squared
        (13, -55, 135),  # deadwood
        (30, -382, 139),  # live cards that would meld with the unmatched
        (-25, 157, 513),  # unmatched cards dearer than the last discard
        (306, 65, -43),  # cards of a discarded rank
        (268, -238, 82),  # cards beside a discard
        (1381, -586, -458),  # cards taken and not melded
        (306, -456, 219),  # discards that would meld
        (415, -374, 64),  # cards passed that would meld
        (26, -133, 351),  # the last discard or card passed would meld
        (701, 400, 233),  # could have knocked
        (139, 34, -8),  # deadwood, if it could have knocked
        (830, 530, 343),  # could have gone gin or out
        (13, -266, 77),  # cards of the reader's that would meld with the unmatched
        (-1, -41, 1),  # unmatched cards that the reader's melds want
        (48, -294, -147),  # the melded cards are not all in threes
    ),
    "gin_only": (
        (-3, 397, 580),  # unmatched cards
        (3, -4, -2),  # unmatched cards, squared
        (2, 3, 38),  # deadwood
        (22, -552, -34),  # live cards that would meld with the unmatched
        (55, -65, 33),  # unmatched cards dearer than the last discard
        (620, -1163, 675),  # cards of a discarded rank
        (179, -121, 2),  # cards beside a discard
        (454, 128, -329),  # cards taken and not melded
        (497, -604, 53),  # discards that would meld
        (329, 18, -385),  # cards passed that would meld
        (95, -52, -133),  # the last discard or card passed would meld
        (0, 0, 0),  # could have knocked
        (0, 0, 0),  # deadwood, if it could have knocked
        (1114, 718, 468),  # could have gone gin or out
        (-26, -218, -354),  # cards of the reader's that would meld with the unmatched
        (-36, 245, -536),  # unmatched cards that the reader's melds want
        (53, 129, -860),  # the melded cards are not all in threes
    ),
    "race": (
        (-111, 688, -156),  # unmatched cards
        (-1, 49, -69),  # unmatched cards, squared
        (7, -34, 94),  # deadwood
        (67, -775, 509),  # live cards that would meld with the unmatched
        (23, 9, 30),  # unmatched cards dearer than the last discard
        (636, -1231, 809),  # cards of a discarded rank
        (503, -834, 454),  # cards beside a discard
        (816, 819, -2172),  # cards taken and not melded
        (376, -416, 65),  # discards that would meld
        (206, -34, -107),  # cards passed that would meld
        (118, 22, -249),  # the last discard or card passed would meld
        (0, 0, 0),  # could have knocked
        (0, 0, 0),  # deadwood, if it could have knocked
        (987, 626, 402),  # could have gone gin or out
        (17, -446, 73),  # cards of the reader's that would meld with the unmatched
        (-43, 102, -154),  # unmatched cards that the reader's melds want
        (25, -274, 271),  # the melded cards are not all in threes
    ),
}

MERIT_WEIGHTS: dict[str, tuple[tuple[int, int, int], ...]] = {
    "patient": (
        (-18749, 25715, -15533),  # unmatched cards
        (33436, -8212, -48377),  # at most one unmatched card
        (-734, 1160, -8686),  # deadwood
        (18847, -8853, -34322),  # deadwood within the limit
        (-1175, -5401, 8408),  # live cards that would meld
        (82932, -19929, -55075),  # unmatched cards that the next draw should save
        (2035, -14396, 27641),  # deadwood that the next draw should save
        (126591, 24482, -24073),  # chance of gin with the next draw
        (124139, -165759, -206820),  # chance of a knock with the next draw
        (-1467, 2181, -1031),  # live cards near the unmatched
        (1024, -3387, 227),  # deadwood likely to be laid off
        (-7022, -9716, -56156),  # chance that the discard melds for the next player
        (-5259, 26125, -33563),  # cards near the discard that the next player holds
    ),
    "eager": (
        (-11561, 5067, -6236),  # unmatched cards
        (9600, -3441, 316),  # at most one unmatched card
        (-230, 1433, -8416),  # deadwood
        (12933, 5199, -11505),  # deadwood within the limit
        (-656, -5, -5398),  # live cards that would meld
        (17579, 24773, -21501),  # unmatched cards that the next draw should save
        (5575, -6123, 8786),  # deadwood that the next draw should save
        (75870, -54082, -64915),  # chance of gin with the next draw
        (116926, -117437, -114892),  # chance of a knock with the next draw
        (-1512, 2848, -1244),  # live cards near the unmatched
        (853, -8698, 13451),  # deadwood likely to be laid off
        (-6556, -54605, 42671),  # chance that the discard melds for the next player
        (-965, 3370, -6147),  # cards near the discard that the next player holds
    ),
    "gin_only": (
        (-18917, -19672, 66108),  # unmatched cards
        (16183, -679, -13868),  # at most one unmatched card
        (295, -481, -2806),  # deadwood
        (96175, -4843, -67316),  # deadwood within the limit
        (-79, -307, 492),  # live cards that would meld
        (136740, -75563, -148577),  # unmatched cards that the next draw should save
        (-6229, 8857, 7343),  # deadwood that the next draw should save
        (184854, -66569, -135371),  # chance of gin with the next draw
        (184854, -66569, -135371),  # chance of a knock with the next draw
        (-1224, 7425, -8124),  # live cards near the unmatched
        (-1157, 2573, -3795),  # deadwood likely to be laid off
        (-11922, -31093, 5969),  # chance that the discard melds for the next player
        (-5152, 39902, -56402),  # cards near the discard that the next player holds
    ),
    "race": (
        (-15204, 12334, 1430),  # unmatched cards
        (-3597, 826, 17177),  # at most one unmatched card
        (203, -1787, -670),  # deadwood
        (93636, -21119, -92040),  # deadwood within the limit
        (-1645, 5255, -4437),  # live cards that would meld
        (129850, -85303, -98107),  # unmatched cards that the next draw should save
        (-4315, -1137, 12963),  # deadwood that the next draw should save
        (138430, -96805, -96635),  # chance of gin with the next draw
        (138430, -96805, -96635),  # chance of a knock with the next draw
        (-668, 92, 2766),  # live cards near the unmatched
        (-2816, 7518, -7795),  # deadwood likely to be laid off
        (-14928, -18868, 30342),  # chance that the discard melds for the next player
        (-1742, 10795, -12642),  # cards near the discard that the next player holds
    ),
}
