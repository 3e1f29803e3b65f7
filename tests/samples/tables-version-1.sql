-- A dump of a database of schema version 1. Every later version must open it, so never edit it.
PRAGMA application_id = 1399876718;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE keepers (
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
INSERT INTO "keepers" VALUES('57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','2n4e5w4a668c');
INSERT INTO "keepers" VALUES('57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','j9q4k3ef77ns');
INSERT INTO "keepers" VALUES('57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','mwmzntf7xdhm');
INSERT INTO "keepers" VALUES('57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','rm9d9dpv2v5u');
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
    );
INSERT INTO "tables" VALUES('mwmzntf7xdhm',3,1.79818581033817195889e+09,'57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','[["57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "TCFTVRM4jCuHt9arAFQsYbUb82ycktUr"]]','shuffle',NULL,NULL,'{"id": "mwmzntf7xdhm", "status": "over", "kind": "solo", "origin": "shuffle", "rules": {"solo": "hard", "goal": "points", "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "points": 0}], "turn": 1, "winners": [], "assisted": []}','Format: splendor 1
Player: Ann
Solo: hard points
Result: lost, 0 points, 1 turn
Termination: resignation by player 1
Deck1: 18 14 27 12 5 38 39 3 4 6 31 35 10 13 30 15 40 21 36 25 24 16 32 1 34 33 2 8 17 7 20 11 26 22 29 28 19 23 9 37
Deck2: 63 58 59 45 56 68 62 52 46 55 67 43 65 60 47 69 54 41 44 64 61 57 70 48 50 53 51 49 66 42
Deck3: 88 71 79 90 80 84 81 72 77 76 74 89 78 87 75 73 86 85 83 82
Nobles: 1 8

1. take WUG, box W
');
INSERT INTO "tables" VALUES('rm9d9dpv2v5u',0,1.79818581034214448931e+09,'57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','[["57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "YOXzyIAf2bsQDPvtc4SBdUDZ5UJDsYeh"], null]','shuffle',NULL,NULL,'{"id": "rm9d9dpv2v5u", "status": "waiting", "kind": "link", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "points": 0}, {"name": "", "bot": null, "player": null, "points": 0}], "turn": 0, "winners": [], "assisted": []}','Format: splendor 1
Player: Ann
Player: ""
Deck1: 4 11 39 24 12 34 40 37 18 5 33 19 38 7 27 25 36 30 13 14 26 23 2 15 31 20 16 35 6 21 32 8 10 3 9 22 1 28 17 29
Deck2: 59 48 62 57 43 64 41 47 46 53 56 55 49 54 61 65 58 69 67 68 45 52 66 44 63 70 42 60 51 50
Deck3: 86 90 73 88 87 82 78 71 83 84 77 74 72 79 76 75 81 89 85 80
Nobles: 1 2 8
');
INSERT INTO "tables" VALUES('j9q4k3ef77ns',1,1.79818581035223937032e+09,'57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','[["57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "V8FuJzgilbkaR5sMBc9i16_q_J4yrWDg"], ["57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "bPnXM2yCXQxsf3D9NWIdFZl4WI0NBp8c"]]','shuffle',NULL,NULL,'{"id": "j9q4k3ef77ns", "status": "playing", "kind": "device", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "points": 0}, {"name": "Zo\u00eb", "bot": null, "player": "57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "points": 0}], "turn": 1, "winners": [], "assisted": []}','Format: splendor 1
Player: Ann
Player: Zoë
Deck1: 12 3 17 26 2 29 19 21 23 22 31 1 14 37 28 13 20 39 36 10 32 24 15 30 40 34 4 25 7 5 27 8 16 6 38 35 18 33 9 11
Deck2: 54 65 43 47 41 42 59 61 49 63 64 52 66 58 53 50 46 45 51 69 68 56 44 67 57 70 55 60 48 62
Deck3: 77 78 82 90 85 81 75 76 83 79 72 86 87 84 73 71 80 89 88 74
Nobles: 7 2 1

1. reserve deck2
');
INSERT INTO "tables" VALUES('2n4e5w4a668c',1,1.79818581036187267302e+09,'57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21','[["57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "WXMW52K2mzrOCeI-oDzFmU3aU2JcS_33"], null]','shuffle',NULL,'novice','{"id": "2n4e5w4a668c", "status": "playing", "kind": "bots", "origin": "shuffle", "rules": {"solo": null, "goal": null, "target": 15, "takes": "three"}, "seats": [{"name": "Ann", "bot": null, "player": "57cb5bb5569674330d49fbe71b3c7f75ced96bdba1210c61743b02b8e48bdd21", "points": 0}, {"name": "Novice", "bot": "novice", "player": null, "points": 0}], "turn": 1, "winners": [], "assisted": []}','Format: splendor 1
Player: Ann
Player: Novice
Bot: player 2 is novice
Deck1: 10 22 28 26 37 3 5 8 14 12 30 13 36 39 20 38 21 9 32 33 24 40 31 23 17 35 18 4 16 2 27 29 1 11 6 34 15 19 7 25
Deck2: 46 45 58 62 56 43 51 67 59 52 65 69 49 55 44 61 64 68 60 42 63 57 66 54 47 53 41 70 50 48
Deck3: 84 83 87 81 80 82 76 71 85 78 89 79 72 86 73 75 74 88 77 90
Nobles: 6 1 2

1. take WUG
');
CREATE INDEX tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL;
CREATE INDEX keepers_by_table ON keepers (table_id);
COMMIT;
