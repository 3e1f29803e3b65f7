PRAGMA application_id = 1399876718;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE decisions (  -- of reviews
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        reviewer TEXT NOT NULL,  -- a hash of the code and weights that judged it
        decision TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
INSERT INTO "decisions" VALUES('2eb623z74hu9',0,'fc326ebb69c01b32','{"turn": 1, "seat": 0, "move": "take UGK", "best": "take WGK", "win": 0.6186, "loss": 0.1727, "mark": "mistake", "advice": "Better was to take 1 diamond, 1 emerald and 1 onyx: it leaves you 3 tokens short of the 1-point ruby card, not 4.", "chances": [0.4459, 0.5541], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',1,'fc326ebb69c01b32','{"turn": 2, "seat": 1, "move": "take WW", "best": "take WGK", "win": 0.5511, "loss": 0.1389, "mark": "mistake", "advice": "Better was to take 1 diamond, 1 emerald and 1 onyx: it leaves you 3 tokens short of the 1-point emerald card that costs 4 onyx, not 4.", "chances": [0.5878, 0.4122], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',2,'fc326ebb69c01b32','{"turn": 3, "seat": 0, "move": "take URK", "best": "reserve 32", "win": 0.5979, "loss": 0.5594, "mark": "blunder", "advice": "Better was to reserve the 1-point ruby card: it leaves you 3 tokens short of the 1-point ruby card, not 4.", "chances": [0.0385, 0.9615], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',3,'fc326ebb69c01b32','{"turn": 4, "seat": 1, "move": "take WGR", "best": "reserve 32", "win": 0.9635, "loss": 0.4354, "mark": "blunder", "advice": "Better was to reserve the 1-point ruby card: it leaves you 3 tokens short of the 1-point emerald card that costs 4 onyx, not 4.", "chances": [0.472, 0.528], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',4,'fc326ebb69c01b32','{"turn": 5, "seat": 0, "move": "take UGK", "best": "reserve 32", "win": 0.4759, "loss": 0.4578, "mark": "blunder", "advice": "Better was to reserve the 1-point ruby card: it leaves you 4 tokens short of the 3-point ruby card that costs 6 rubies, not 5.", "chances": [0.0181, 0.9819], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',5,'fc326ebb69c01b32','{"turn": 6, "seat": 1, "move": "take WUR", "best": "reserve 32", "win": 0.9828, "loss": 0.3134, "mark": "blunder", "advice": "Better was to reserve the 1-point ruby card: it leaves you 3 tokens short of the 2-point sapphire card, not 4.", "chances": [0.3306, 0.6694], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',6,'fc326ebb69c01b32','{"turn": 7, "seat": 0, "move": "reserve deck3", "best": "reserve 32", "win": 0.3325, "loss": 0.3206, "mark": "blunder", "advice": "Better was to reserve the 1-point ruby card: it denies an opponent the card that takes them to 1 points.", "chances": [0.0119, 0.9881], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',7,'fc326ebb69c01b32','{"turn": 8, "seat": 1, "move": "reserve deck3", "best": "buy 32", "win": 0.9995, "loss": 0.5401, "mark": "blunder", "advice": "Better was to buy the 1-point ruby card: it wins the game.", "chances": [0.5406, 0.4594], "luck": [0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',8,'fc326ebb69c01b32','{"turn": 9, "seat": 0, "move": "buy 24", "best": "buy 24", "win": 0.5589, "loss": 0, "mark": "best", "advice": null, "chances": [0.5589, 0.4411], "luck": [-0.0, 0.0]}');
INSERT INTO "decisions" VALUES('2eb623z74hu9',9,'fc326ebb69c01b32','{"turn": 10, "seat": 1, "move": "reserve deck2", "best": "buy 32", "win": 0.5, "loss": 0.4995, "mark": "blunder", "advice": "Better was to buy the 1-point ruby card: it reaches 1 points.", "chances": [0.9995, 0.0005], "luck": [0.0, 0.0]}');
CREATE TABLE keepers (
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','2eb623z74hu9');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','2zc3a99wtnfv');
INSERT INTO "keepers" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','2zc3a99wtnfv');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','6erzucm4gqpp');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','6erzucm4gqpp');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','9tc8v4sutg8q');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','9tc8v4sutg8q');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','avth3zgvk4ms');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','avth3zgvk4ms');
INSERT INTO "keepers" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','avth3zgvk4ms');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','ctappwwfvm4w');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','dkd9u69rsp52');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','fdnx28m3efxm');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','jrfrvxfqdeqb');
INSERT INTO "keepers" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','m7gnuhwr7z43');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','pjc7khjyjj9e');
INSERT INTO "keepers" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','pjc7khjyjj9e');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','rcskrgnchf6k');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','rcskrgnchf6k');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','s2wd4duqf4tu');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','ucupye7qexrp');
INSERT INTO "keepers" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','uve7ajsaxf3w');
INSERT INTO "keepers" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','uwk77zkspak2');
INSERT INTO "keepers" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','yay2h34va2jj');
CREATE TABLE seen_deals (
        number INTEGER PRIMARY KEY,  -- in order of arrival, so that the oldest can go
        visitor TEXT NOT NULL,
        deal BLOB NOT NULL,
        first_table TEXT NOT NULL,
        UNIQUE (visitor, deal)
    );
INSERT INTO "seen_deals" VALUES(1,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',X'682F52A207A1370E60E72A890BF35D77','jrfrvxfqdeqb');
INSERT INTO "seen_deals" VALUES(2,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',X'682F52A207A1370E60E72A890BF35D77','fdnx28m3efxm');
INSERT INTO "seen_deals" VALUES(3,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',X'A18D276F9C2F2810635E96D554364092','s2wd4duqf4tu');
INSERT INTO "seen_deals" VALUES(4,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',X'A18D276F9C2F2810635E96D554364092','ucupye7qexrp');
INSERT INTO "seen_deals" VALUES(5,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',X'B7D24DCBF1868F1EFCFF99A85467AFE8','dkd9u69rsp52');
INSERT INTO "seen_deals" VALUES(6,'d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3',X'A18D276F9C2F2810635E96D554364092','m7gnuhwr7z43');
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        version INTEGER NOT NULL,
        updated REAL NOT NULL,
        host TEXT NOT NULL,
        holders TEXT NOT NULL,  -- JSON: for each seat null, or [visitor, key]
        origin TEXT NOT NULL,
        rematch TEXT,
        bot_to_move TEXT,
        digest TEXT NOT NULL,  -- JSON
        record TEXT NOT NULL  -- the game, as in a .splendor file
    , code TEXT, day TEXT);
INSERT INTO "tables" VALUES('rcskrgnchf6k',4,1.79827224239942193035e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "RH57HRJbEXdyb82VP1ex19_2qNebn06n"], ["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "57wL4cFBwH_tNj8CHOD8DzqQS4OdV6-l"]]','shuffle',NULL,NULL,'{"id": "rcskrgnchf6k", "status": "playing", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}, {"name": "Ben", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}], "turn": 3, "winners": [], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Ben
Deck1: 37 31 32 21 34 16 27 23 29 4 30 12 35 25 1 36 13 19 22 5 40 18 38 3 14 28 15 33 11 6 7 9 8 2 17 20 24 10 26 39
Deck2: 52 69 49 50 41 70 48 62 54 51 65 45 60 43 55 68 64 59 46 67 44 47 42 66 57 58 53 61 63 56
Deck3: 89 79 82 78 86 83 88 85 76 84 87 73 80 72 77 71 81 74 75 90
Nobles: 4 9 7

1. reserve deck2
2. reserve deck1
3. take WUG
',NULL,NULL);
INSERT INTO "tables" VALUES('9tc8v4sutg8q',1,1.79827224242117857935e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "7xRLL4SHcRI7pOsNslYaJVY-4SuG_FjX"], ["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "khJhqKTStGdUZ-BCpS5WeK0fc0OR2lL2"], null]','shuffle',NULL,NULL,'{"id": "9tc8v4sutg8q", "status": "waiting", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 21, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}, {"name": "B\u00e9n \"B\" #2", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}, {"name": "", "bot": null, "player": null, "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Bén "B" #2
Player: ""
Target: 21
Deck1: 32 27 4 39 10 16 9 22 35 20 38 30 21 23 25 36 12 15 26 19 29 14 31 33 3 8 28 40 6 37 1 2 17 5 7 34 11 24 18 13
Deck2: 48 53 70 49 56 44 41 61 54 58 69 63 67 51 59 57 55 66 47 50 60 45 52 65 46 64 68 62 42 43
Deck3: 76 82 84 78 88 77 85 83 86 72 79 81 73 89 75 90 71 80 87 74
Nobles: 9 10 6 1
',NULL,NULL);
INSERT INTO "tables" VALUES('yay2h34va2jj',5,1.7982722424973609448e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "bJ5-5fGoPJyquykMT95T71ym_6VUFw9x"], ["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "0lfZBjL669l1tiTDSrDyk3loXFqKcM_i"]]','shuffle','6erzucm4gqpp',NULL,'{"id": "yay2h34va2jj", "status": "over", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}, {"name": "Ben", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}], "turn": 1, "winners": [0], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Ben
Result: player 1 wins, 0-0 points, 1 turn
Termination: resignation by player 2
Deck1: 15 28 2 34 35 40 5 9 11 31 32 6 1 24 25 4 12 8 37 23 14 16 17 29 33 30 20 10 21 3 18 19 36 22 26 7 13 27 38 39
Deck2: 70 58 59 66 49 60 55 41 48 47 57 53 69 45 51 46 56 44 61 64 62 42 63 52 68 54 65 50 67 43
Deck3: 73 84 88 71 72 82 83 90 86 80 77 89 79 87 74 75 81 78 85 76
Nobles: 1 8 2

1. take WUG
',NULL,NULL);
INSERT INTO "tables" VALUES('6erzucm4gqpp',0,1.79827224247742676731e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "DMVHP41reRyHT72LRFRafWijXKVrlXFg"], ["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "8Z2Giva1plh7VmJNQ4i2fbZsrCyovL4G"]]','shuffle',NULL,NULL,'{"id": "6erzucm4gqpp", "status": "playing", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ben", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}, {"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": null}','Format: splendor 1
Player: Ben
Player: Ann
Deck1: 24 40 19 35 4 23 25 20 26 14 18 12 38 11 3 1 32 22 9 8 15 28 27 29 36 7 37 6 39 33 30 34 10 5 16 31 13 2 21 17
Deck2: 66 70 49 48 56 60 50 55 44 63 68 65 62 58 47 46 57 43 64 45 52 61 59 67 42 51 69 41 53 54
Deck3: 89 84 72 81 78 83 71 88 77 85 80 90 76 82 87 73 79 75 86 74
Nobles: 2 5 8
',NULL,NULL);
INSERT INTO "tables" VALUES('avth3zgvk4ms',27,1.79827224319393324854e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "pqwDkghkQRmhZ-bPZh0MnTN5drA4sjn7"], ["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "gggLuSAzSo3Fum4G-URxM2CqdYdCWA8y"], ["d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "VA3_jVyOx744zAi6-XVZE_8RZr1jAiKA"]]','shuffle',NULL,NULL,'{"id": "avth3zgvk4ms", "status": "over", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 1, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 1}, {"name": "Ben", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}, {"name": "Cy", "bot": "novice", "player": null, "points": 0}], "turn": 24, "winners": [0], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Ben
Player: Cy
Bot: player 3 from turn 2 is novice
Target: 1
Result: player 1 wins, 1-0-0 points, 24 turns
Deck1: 10 20 5 12 26 25 21 8 19 15 40 38 39 30 34 4 36 37 28 22 18 32 3 33 31 11 7 16 35 27 6 13 1 23 2 9 17 29 14 24
Deck2: 49 68 67 56 53 57 54 70 47 55 66 48 50 58 63 51 69 61 44 42 45 52 62 60 65 59 64 43 41 46
Deck3: 86 83 88 72 82 89 90 80 77 85 81 73 74 71 87 79 84 78 76 75
Nobles: 10 5 2 6

1. take WUG
2. take GG
3. take WW
4. take KK
5. take RR
6. take UU
7. reserve 72
8. reserve 88
9. take GRK
10. reserve 82
11. reserve 90
12. buy 12
13. buy 10
14. take WW
15. reserve 80
16. take KK
17. buy 5
18. buy 25
19. take GG
20. take RR
21. take URK
22. buy 8
23. take GG
24. buy 19
',NULL,NULL);
INSERT INTO "tables" VALUES('2zc3a99wtnfv',4,1.79827224331451296802e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "EbpeiqBYyRCfkN6hw4MlnBTPPIg7W0Hi"], ["d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "1YaD4xFZ-5fPaWq_BHtDDwficPeg_V7P"]]','shuffle',NULL,NULL,'{"id": "2zc3a99wtnfv", "status": "playing", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}, {"name": "Cy", "bot": "random", "player": null, "points": 0}], "turn": 2, "winners": [], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Cy
Bot: player 2 from turn 3 is random
Deck1: 13 9 40 2 18 35 32 37 24 4 20 36 25 7 29 34 11 12 3 23 30 15 33 8 26 16 21 19 1 28 39 31 22 6 14 5 17 38 10 27
Deck2: 51 55 54 57 60 42 48 53 56 61 45 50 62 69 68 64 70 41 63 49 58 66 47 46 52 43 67 44 65 59
Deck3: 84 81 77 76 85 72 86 88 74 78 89 73 83 79 75 82 87 90 80 71
Nobles: 5 1 9

1. take WUG
2. take WUG
',NULL,NULL);
INSERT INTO "tables" VALUES('ctappwwfvm4w',4,1.79827224674837112426e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "1Q4aoWlc_p-tvttVampxf-Y5R_G9t1-V"], null]','retry',NULL,NULL,'{"id": "ctappwwfvm4w", "status": "playing", "kind": "bots", "origin": "retry", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}, {"name": "Novice", "bot": "novice", "player": null, "points": 0}], "turn": 0, "winners": [], "assisted": ["hints", "undo"], "day": null}','Format: splendor 1
Player: Ann
Player: Novice
Bot: player 2 is novice
Assisted: hints, undo
Deck1: 6 5 38 17 29 7 25 24 39 23 34 8 21 1 15 4 3 13 33 10 36 18 16 26 37 31 12 20 28 35 27 9 40 30 22 14 2 32 11 19
Deck2: 46 64 56 43 51 48 42 54 65 70 61 67 55 44 53 57 62 41 59 66 45 50 49 60 52 58 63 47 69 68
Deck3: 76 89 85 73 81 79 86 71 74 84 87 90 77 82 83 72 75 88 80 78
Nobles: 9 7 6
',NULL,NULL);
INSERT INTO "tables" VALUES('pjc7khjyjj9e',2,1.79827224678124094007e+09,'d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "fWLUfN_HWzWwDrTIaEh_2Q9CI_t8l7Fp"], ["d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "7wJ-Pj1hhuJam18KMz0qZ1VYw3prCwHA"]]','shuffle',NULL,NULL,'{"id": "pjc7khjyjj9e", "status": "playing", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}, {"name": "Di", "bot": null, "player": "d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "points": 0}], "turn": 1, "winners": [], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Di
Deck1: 4 17 12 13 27 29 5 22 6 21 14 24 20 34 18 28 40 19 35 31 37 2 25 11 36 10 16 23 30 38 33 3 7 8 15 1 9 39 32 26
Deck2: 70 57 63 45 64 44 51 69 50 41 48 65 46 47 59 42 60 58 56 67 49 61 43 52 66 68 53 55 62 54
Deck3: 76 78 82 87 84 81 90 83 75 80 89 88 86 85 72 71 77 79 73 74
Nobles: 6 3 1

1. take WUG
',NULL,NULL);
INSERT INTO "tables" VALUES('jrfrvxfqdeqb',1,1.79827224721929907801e+09,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','[["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "fK4CAV3vZZNUS5wPulslZ2joctcB-2Y3"]]','shuffle',NULL,NULL,'{"id": "jrfrvxfqdeqb", "status": "over", "kind": "solo", "origin": "shuffle", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": "2026-12-25"}','Format: splendor 1
Par: 22
Player: You
Solo: hard points
Result: lost, 0 points, 0 turns
Termination: resignation by player 1
Deck1: 22 34 4 15 23 14 16 17 35 12 24 29 37 25 36 13 32 3 28 8 5 1 10 20 31 26 18 30 2 40 21 39 11 7 19 9 27 6 33 38
Deck2: 50 65 46 56 58 41 67 44 62 45 54 43 66 70 63 60 51 48 52 53 61 49 57 64 69 42 68 47 55 59
Deck3: 79 77 71 89 73 80 88 78 83 74 76 85 82 90 75 72 81 86 87 84
Nobles: 1 6
','1Bd37b8ba9awqI4Q7sM3NqDeg54aXRRjlW2g5tf6zNhC0r2wt895cLPhE2eJ6YmtZxrfzKiLNWS3OEHzH0uuM21','2026-12-25');
INSERT INTO "tables" VALUES('fdnx28m3efxm',43,1.79827224760425662996e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "ff9V26YcibGB1Jz2wCQnWOXZWWtXY6pk"]]','shuffle',NULL,NULL,'{"id": "fdnx28m3efxm", "status": "over", "kind": "solo", "origin": "shuffle", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 15}], "turn": 22, "winners": [0], "assisted": [], "day": "2026-12-25"}','Format: splendor 1
Par: 22
Player: You
Solo: hard points
Result: won, 15 points, 22 turns
Deck1: 22 34 4 15 23 14 16 17 35 12 24 29 37 25 36 13 32 3 28 8 5 1 10 20 31 26 18 30 2 40 21 39 11 7 19 9 27 6 33 38
Deck2: 50 65 46 56 58 41 67 44 62 45 54 43 66 70 63 60 51 48 52 53 61 49 57 64 69 42 68 47 55 59
Deck3: 79 77 71 89 73 80 88 78 83 74 76 85 82 90 75 72 81 86 87 84
Nobles: 1 6

1. take WGK, box Y
2. take UGK, box Y
3. take WUG, box Y
4. buy 34, box U
5. buy 4, box Y
6. take WRK, box G
7. take WRK, box K
8. buy 50, box U
9. take WUR, box K
10. buy 56, box U
11. take WUG, box Y
12. take WGK, box R
13. buy 41, box R
14. take WRK, box G
15. buy 46, box G
16. take WW, box G
17. take WRK, box W
18. buy 14, box R
19. buy 77, box K
20. take WRK, box W
21. buy 22, box R
22. buy 23
','1Bd37b8ba9awqI4Q7sM3NqDeg54aXRRjlW2g5tf6zNhC0r2wt895cLPhE2eJ6YmtZxrfzKiLNWS3OEHzH0uuM21','2026-12-25');
INSERT INTO "tables" VALUES('s2wd4duqf4tu',1,1.79827224785330533982e+09,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','[["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "8gwi_dtw8b1_r8O8nDBArHMnY4150tfS"]]','shuffle',NULL,NULL,'{"id": "s2wd4duqf4tu", "status": "over", "kind": "solo", "origin": "shuffle", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": "2026-12-26"}','Format: splendor 1
Par: 19
Player: You
Solo: hard points
Result: lost, 0 points, 0 turns
Termination: resignation by player 1
Deck1: 24 9 11 40 37 8 23 2 16 30 1 17 12 25 20 38 33 3 6 5 35 4 21 18 7 36 10 27 22 29 31 14 15 32 28 34 39 13 19 26
Deck2: 59 55 65 49 67 66 45 44 68 41 60 61 42 69 48 50 47 63 46 64 54 62 70 43 58 52 51 53 57 56
Deck3: 84 82 80 90 86 79 78 89 71 72 85 75 76 88 74 73 87 83 77 81
Nobles: 4 8
','15ntJup5uoPJLiB3xD9r8xAPUdlFdezZL9WEF4u1InnnfIQJ8HfLuJl9RnkV4kdsjRijoCajSHJAVyIh1Ah5','2026-12-26');
INSERT INTO "tables" VALUES('ucupye7qexrp',37,1.79827224826544332502e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "vwRdr4T-95jQpm1iYd9tNZnBktD4shtH"]]','shuffle',NULL,NULL,'{"id": "ucupye7qexrp", "status": "over", "kind": "solo", "origin": "shuffle", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 15}], "turn": 19, "winners": [0], "assisted": [], "day": "2026-12-26"}','Format: splendor 1
Par: 19
Player: You
Solo: hard points
Result: won, 15 points, 19 turns
Deck1: 24 9 11 40 37 8 23 2 16 30 1 17 12 25 20 38 33 3 6 5 35 4 21 18 7 36 10 27 22 29 31 14 15 32 28 34 39 13 19 26
Deck2: 59 55 65 49 67 66 45 44 68 41 60 61 42 69 48 50 47 63 46 64 54 62 70 43 58 52 51 53 57 56
Deck3: 84 82 80 90 86 79 78 89 71 72 85 75 76 88 74 73 87 83 77 81
Nobles: 4 8

1. take UGK, box R
2. take UGK, box R
3. take UGK, box R
4. buy 11, box R
5. take UGK, box Y
6. buy 40, box Y
7. take UGK, box Y
8. buy 9, box Y
9. take WUK, box W
10. buy 49, box W
11. take UU, box W
12. buy 23, box W
13. take UGK, box K
14. buy 24, box K
15. buy 55, box K
16. take GG, box K
17. take UG, box G
18. buy 82, box Y
19. buy 84
','15ntJup5uoPJLiB3xD9r8xAPUdlFdezZL9WEF4u1InnnfIQJ8HfLuJl9RnkV4kdsjRijoCajSHJAVyIh1Ah5','2026-12-26');
INSERT INTO "tables" VALUES('uve7ajsaxf3w',0,1.79827224828858375543e+09,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','[["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "slRPMS-Sfkd8JVA_tc10OKaPueJctcSy"]]','retry',NULL,NULL,'{"id": "uve7ajsaxf3w", "status": "playing", "kind": "solo", "origin": "retry", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770", "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": "2026-12-26"}','Format: splendor 1
Par: 19
Player: You
Solo: hard points
Deck1: 24 9 11 40 37 8 23 2 16 30 1 17 12 25 20 38 33 3 6 5 35 4 21 18 7 36 10 27 22 29 31 14 15 32 28 34 39 13 19 26
Deck2: 59 55 65 49 67 66 45 44 68 41 60 61 42 69 48 50 47 63 46 64 54 62 70 43 58 52 51 53 57 56
Deck3: 84 82 80 90 86 79 78 89 71 72 85 75 76 88 74 73 87 83 77 81
Nobles: 4 8
','15ntJup5uoPJLiB3xD9r8xAPUdlFdezZL9WEF4u1InnnfIQJ8HfLuJl9RnkV4kdsjRijoCajSHJAVyIh1Ah5','2026-12-26');
INSERT INTO "tables" VALUES('dkd9u69rsp52',1,1.79827224887356448175e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "ORhT-pf_oze8hBFgv8JbYXMVMWQsiEgH"]]','shuffle',NULL,NULL,'{"id": "dkd9u69rsp52", "status": "playing", "kind": "solo", "origin": "shuffle", "rules": {"solo": "easy", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": "2026-12-26"}','Format: splendor 1
Par: 21
Player: You
Solo: easy points
Deck1: 17 36 6 15 29 33 27 39 12 10 18 35 24 16 19 8 40 25 26 14 2 9 30 3 5 13 22 11 23 4 31 32 1 21 38 37 34 28 20 7
Deck2: 46 66 64 50 58 60 67 55 68 70 63 62 51 47 65 61 69 42 49 52 44 54 48 45 57 56 43 53 59 41
Deck3: 77 90 71 79 76 82 74 87 81 85 80 78 89 72 75 86 84 83 88 73
Nobles: 2 10

1. take WUG
','1gMmQGxUS8ie3a9KTIJmJ7HjNzWGSlo5ds2E5JEBIchkmywa7mw2WxygaDXHw5qZMsbKgyokDeRuN0yqCHi2KE6G2','2026-12-26');
INSERT INTO "tables" VALUES('m7gnuhwr7z43',1,1.79827224890695500374e+09,'d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','[["d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "tcuP5EtDIK7ANK52xVlU2HIhoPX1bPb3"]]','shuffle',NULL,NULL,'{"id": "m7gnuhwr7z43", "status": "playing", "kind": "solo", "origin": "shuffle", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "You", "bot": null, "player": "d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "points": 0}], "turn": 0, "winners": [], "assisted": [], "day": null}','Format: splendor 1
Par: 19
Player: You
Solo: hard points
Deck1: 24 9 11 40 37 8 23 2 16 30 1 17 12 25 20 38 33 3 6 5 35 4 21 18 7 36 10 27 22 29 31 14 15 32 28 34 39 13 19 26
Deck2: 59 55 65 49 67 66 45 44 68 41 60 61 42 69 48 50 47 63 46 64 54 62 70 43 58 52 51 53 57 56
Deck3: 84 82 80 90 86 79 78 89 71 72 85 75 76 88 74 73 87 83 77 81
Nobles: 4 8

1. take WUG
','15ntJup5uoPJLiB3xD9r8xAPUdlFdezZL9WEF4u1InnnfIQJ8HfLuJl9RnkV4kdsjRijoCajSHJAVyIh1Ah5',NULL);
INSERT INTO "tables" VALUES('2eb623z74hu9',0,1.79827224893100929255e+09,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','[["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "PMsP9U3ASYlPQXCoEBb8l02pFjIhF5rP"], ["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "tYgHTKz8lDlDtsL5TVarb3Fpr5sAB65z"]]','record',NULL,NULL,'{"id": "2eb623z74hu9", "status": "over", "kind": "device", "origin": "record", "rules": {"solo": null, "goal": null, "target": 1, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 1}, {"name": "Ben", "bot": null, "player": "1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015", "points": 0}], "turn": 10, "winners": [0], "assisted": [], "day": null}','Format: splendor 1
Player: Ann
Player: Ben
Target: 1
Result: player 1 wins, 1-0 points, 10 turns
Deck1: 34 24 31 32 2 9 18 11 22 16 13 35 25 30 14 1 23 5 12 39 8 29 3 4 37 27 20 33 28 15 7 10 21 40 36 38 6 26 17 19
Deck2: 64 50 57 54 60 68 69 41 47 67 66 52 61 42 49 58 65 63 45 46 70 51 55 53 62 56 44 43 48 59
Deck3: 83 90 79 85 72 82 78 71 87 77 76 84 73 86 88 75 81 74 89 80
Nobles: 10 8 5

1. take UGK
2. take WW
3. take URK
4. take WGR
5. take UGK
6. take WUR
7. reserve deck3
8. reserve deck3
9. buy 24
10. reserve deck2
',NULL,NULL);
INSERT INTO "tables" VALUES('uwk77zkspak2',2,1.79827225207923460008e+09,'d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','[["d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "ixU6wMUi809vcr52zUywfq6sZnq5qo13"], null]','record',NULL,NULL,'{"id": "uwk77zkspak2", "status": "playing", "kind": "bots", "origin": "record", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3", "points": 8}, {"name": "Novice", "bot": "novice", "player": null, "points": 8}], "turn": 30, "winners": [], "assisted": ["analysis"], "day": null}','Format: splendor 1
Player: Ann
Player: Novice
Bot: player 2 from turn 29 is novice
Assisted: analysis
Position: round 14, player 2 to move
Position: row 1 shows 2 27 28 23
Position: row 2 shows 49 67 46 44
Position: row 3 shows 86 71 90 84
Position: player 1 has 8 points, tokens WUUY, bonuses WWWWUUUUG, reserved 52 blind 85, nobles 1
Position: player 2 has 6 points, tokens UGR, bonuses UUGRRRKK, reserved blind 61
Nobles: 10 9

28. buy 2, draw 12
29. take WUG
30. buy 44, draw 41
',NULL,NULL);
CREATE INDEX tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL;
CREATE INDEX keepers_by_table ON keepers (table_id);
COMMIT;
