BEGIN TRANSACTION;
CREATE TABLE aliases (  -- the names that a visitor has in imported games
        visitor TEXT NOT NULL,
        likeness TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (visitor, likeness)
    ) WITHOUT ROWID;
CREATE TABLE bot_faults (
        bot TEXT NOT NULL REFERENCES bots ON DELETE CASCADE,
        time REAL NOT NULL,
        game TEXT,  -- null at a person's table
        reason TEXT NOT NULL  -- JSON: a message's code and parameters
    );
CREATE TABLE bots (
        id TEXT PRIMARY KEY,
        visitor TEXT NOT NULL,  -- the owner
        name TEXT NOT NULL,
        key_hash TEXT UNIQUE,  -- null if the key was voided
        created REAL NOT NULL,
        removal INTEGER  -- the entry in the host's log, if the host has removed the bot
    );
INSERT INTO "bots" VALUES('3x2wcmjyvb','374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2','Annbot','c80266d0327eba4fa07659e77796ca91c8a5d3904db5ed1532d94925e4578867',1.7987032956244959831e+09,NULL);
CREATE TABLE decisions (  -- of reviews
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        reviewer TEXT NOT NULL,  -- a hash of the code and weights that judged it
        decision TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
CREATE TABLE deleted_games (  -- those that were rated
        table_id TEXT PRIMARY KEY,
        record TEXT NOT NULL  -- it has no names
    );
INSERT INTO "deleted_games" VALUES('xcr4schshee2','Format: splendor 1
Move times: "0 0"
Player: Player 1
Player: Player 2
Result: player 1 wins, 0-0 points, 2 turns
Termination: resignation by player 2
Deck1: 11 24 34 1 4 39 29 27 25 2 36 17 9 14 28 18 21 40 26 33 20 6 16 30 23 37 10 7 31 12 32 5 3 8 38 22 19 15 35 13
Deck2: 57 45 44 70 58 60 42 46 48 49 53 62 65 64 50 56 69 63 51 61 47 59 52 68 41 66 55 54 43 67
Deck3: 86 89 87 81 84 80 73 71 75 74 76 88 83 72 82 77 79 78 85 90
Nobles: 9 6 10

1. take WUG
2. take WUG
');
CREATE TABLE devices (  -- one with no row is the visitor of its own hash
        device TEXT PRIMARY KEY,  -- the hash of its secret
        visitor TEXT NOT NULL,
        id TEXT NOT NULL,
        browser TEXT,
        system TEXT,
        added REAL NOT NULL,
        subscription TEXT  -- JSON, for web push
    ) WITHOUT ROWID;
INSERT INTO "devices" VALUES('2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd','f8f64452953c6f0c96cb9c858145b75c3750538eab4447f3f5a5107526c2e69b','rjq6z3kfde',NULL,NULL,1.79870329619221091272e+09,NULL);
CREATE TABLE events (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        version INTEGER NOT NULL,  -- of the table; one command's events share it
        time REAL NOT NULL,
        event TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, number)  -- so a writer with an old table fails
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES('g6u635grub3d',0,0,1.79870329541338849071e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: \"\"\nDeck1: 32 1 16 5 8 12 4 27 10 25 28 31 19 39 37 15 7 33 17 38 21 34 20 11 29 3 22 24 18 9 13 23 35 36 26 14 2 40 6 30\nDeck2: 70 68 59 49 58 48 46 54 45 43 57 69 52 62 55 50 61 41 63 42 56 64 65 60 53 66 47 67 44 51\nDeck3: 81 75 90 87 84 82 73 78 80 85 86 71 72 88 74 89 83 79 76 77\nNobles: 3 8 10\n","holders":[{"visitor":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","key":"wZz_tpft_MUwzNZvqakEmomwgC4UQTk8"},null],"host":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","members":["1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true},"uptime":0.223}');
INSERT INTO "events" VALUES('g6u635grub3d',1,1,1.79870329541662979126e+09,'{"type":"Sat","seat":1,"name":"Cy","holder":{"visitor":"4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e","key":"wogKUyjymBF8XYVkV1GeTMj7Bm_ipiRx"},"uptime":0.226}');
INSERT INTO "events" VALUES('g6u635grub3d',2,2,1.79870329542082738874e+09,'{"type":"Moved","move":"take WUG","at":0.231,"uptime":0.231}');
INSERT INTO "events" VALUES('g6u635grub3d',3,3,1.79870329542844986916e+09,'{"type":"Moved","move":"take WUG","at":0.238,"uptime":0.238}');
INSERT INTO "events" VALUES('g6u635grub3d',4,4,1.79870329543544411662e+09,'{"type":"Resigned","seat":1,"uptime":0.245}');
INSERT INTO "events" VALUES('g6u635grub3d',5,4,1.79870329543544411662e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('qey6ugmhwh5n',0,0,1.79870329560952162744e+09,'{"type":"Opened","record":"Format: splendor 1\nEvent: Fours\nPlayer: d27f6f31\nPlayer: e997953c\nPlayer: 47b7027c\nDeck1: 31 35 38 32 37 29 10 30 39 36 2 19 25 13 18 21 40 7 6 28 14 16 12 3 24 11 15 22 1 4 23 33 9 26 5 20 17 34 27 8\nDeck2: 62 58 65 43 59 45 64 52 69 60 57 44 41 50 55 70 48 63 46 42 68 47 51 67 66 56 49 54 61 53\nDeck3: 83 72 85 84 76 82 78 71 74 81 73 86 79 90 88 77 80 75 87 89\nNobles: 4 8 6 3\n","holders":[{"visitor":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","key":"DlxIDjUhTEncPhtPwsLY3V69jCPAZYNu"},{"visitor":"f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb","key":"wNIy3-hGvoCyTJ7F-Otjgxb4O8kNflKt"},{"visitor":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","key":"wywMiTdpQjRDltt3n_U0ooxZV2FpPrE_"}],"host":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","members":["9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"z4pak2dh3mdm","league_name":"Fours"},"uptime":0.419}');
INSERT INTO "events" VALUES('qum2h8twaucw',0,0,1.79870329547657752033e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Former player\nPlayer: \"\"\nDeck1: 28 27 26 10 18 25 40 8 21 31 2 14 6 9 3 32 13 7 4 36 5 24 15 34 30 22 23 19 20 1 17 35 11 29 12 33 16 37 39 38\nDeck2: 61 62 53 41 48 51 52 66 44 63 69 42 43 49 47 56 55 67 54 59 68 64 58 65 50 46 45 70 57 60\nDeck3: 73 87 90 81 77 76 78 72 75 79 86 80 82 83 85 71 88 84 89 74\nNobles: 6 8 9\n","holders":[{"visitor":"2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd","key":"Qy5sb5tXcpuY4oRjwHnsZ6fzY6LnNjwi"},null],"host":"2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd","members":["2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true},"uptime":0.286}');
INSERT INTO "events" VALUES('qum2h8twaucw',1,1,1.79870329547908926011e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","key":"_hwzVuFLrfH4mZdkzBxvPs20wYFAgjnP"},"uptime":0.289}');
INSERT INTO "events" VALUES('qum2h8twaucw',2,2,1.79870329548324012756e+09,'{"type":"Moved","move":"take WUG","at":0.293,"uptime":0.293}');
INSERT INTO "events" VALUES('qum2h8twaucw',3,3,1.79870329548719668387e+09,'{"type":"Moved","move":"take WUG","at":0.297,"uptime":0.297}');
INSERT INTO "events" VALUES('qum2h8twaucw',4,4,1.79870329549063062667e+09,'{"type":"Resigned","seat":1,"uptime":0.3}');
INSERT INTO "events" VALUES('qum2h8twaucw',5,4,1.79870329549063062667e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('qum2h8twaucw',6,5,1.79870329620445346834e+09,'{"type":"Unlisted","visitor":"2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd","uptime":1.014}');
INSERT INTO "events" VALUES('qum2h8twaucw',7,5,1.79870329620445346834e+09,'{"type":"HostChanged","host":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","uptime":1.014}');
INSERT INTO "events" VALUES('rfjbmwzxj5ke',0,0,1.79870329558886671069e+09,'{"type":"Opened","record":"Format: splendor 1\nEvent: Fours\nPlayer: 47b7027c\nPlayer: d27f6f31\nPlayer: e997953c\nDeck1: 22 36 32 33 10 6 12 20 40 19 34 21 18 3 27 2 38 30 13 1 26 4 14 11 8 35 29 9 24 28 7 37 39 25 5 16 31 15 23 17\nDeck2: 69 44 68 51 56 67 41 63 62 50 64 66 42 57 48 43 61 59 58 49 60 54 70 53 46 55 65 47 45 52\nDeck3: 87 73 82 80 76 84 79 72 71 90 77 81 75 88 89 78 83 86 74 85\nNobles: 10 8 7 2\n","holders":[{"visitor":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","key":"0GA-AARsM_HHC9xDMYhvyadSUl_IDJ69"},{"visitor":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","key":"4M46a6W2cvt1PVsXZCU4DnBXNPsgMfPq"},{"visitor":"f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb","key":"mYi_S9olBlpdbRFGlB3Ngwq-JlwPUlcS"}],"host":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","members":["9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"z4pak2dh3mdm","league_name":"Fours"},"uptime":0.399}');
INSERT INTO "events" VALUES('rfjbmwzxj5ke',1,1,1.79870329560019397738e+09,'{"type":"Abandoned","uptime":0.41}');
INSERT INTO "events" VALUES('rfjbmwzxj5ke',2,1,1.79870329560019397738e+09,'{"type":"Ended","winners":[]}');
INSERT INTO "events" VALUES('t7xm4ua7we8k',0,0,1.79870329550098705289e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 17 38 23 40 9 37 20 33 1 2 21 26 27 34 36 11 28 6 22 7 29 14 3 8 32 12 5 13 4 25 24 10 16 19 31 35 30 39 15 18\nDeck2: 67 68 60 43 41 69 62 48 49 59 65 64 63 51 42 50 53 58 46 61 45 47 54 55 52 44 57 66 70 56\nDeck3: 78 79 88 89 77 80 90 75 85 82 72 87 73 71 84 83 86 81 76 74\nNobles: 9 3 10\n","holders":[{"visitor":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","key":"8WuOJANQkns5tz9qpqCoNQvGNF23PfHx"},null],"host":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","members":["374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true},"uptime":0.31}');
INSERT INTO "events" VALUES('t7xm4ua7we8k',1,1,1.79870329550533533096e+09,'{"type":"Sat","seat":1,"name":"Cy","holder":{"visitor":"4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e","key":"N-zyn0MSn-KFix9E7sJ957lzlwjio0iK"},"uptime":0.315}');
INSERT INTO "events" VALUES('t7xm4ua7we8k',2,2,1.79870329551348233226e+09,'{"type":"Moved","move":"take WUG","at":0.323,"uptime":0.323}');
INSERT INTO "events" VALUES('t7xm4ua7we8k',3,3,1.79870329552076649659e+09,'{"type":"Moved","move":"take WUG","at":0.331,"uptime":0.331}');
INSERT INTO "events" VALUES('usnz8zt5t8dm',0,0,1.79870329531633329394e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 7 17 3 27 13 20 2 10 15 35 5 8 21 38 6 34 28 37 22 16 12 30 39 31 4 24 14 33 36 25 1 19 40 9 23 32 26 29 18 11\nDeck2: 41 59 44 54 47 70 58 66 65 56 48 64 62 60 51 52 43 46 63 53 49 68 61 69 45 55 50 57 42 67\nDeck3: 83 87 80 89 81 74 71 77 79 88 84 78 73 76 82 90 75 86 85 72\nNobles: 1 9 2\n","holders":[{"visitor":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","key":"a90jxqOLsnEP0QRwSoJegTSrjI-FchIx"},null],"host":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","members":["374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true},"uptime":0.125}');
INSERT INTO "events" VALUES('usnz8zt5t8dm',1,1,1798703295.32995,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","key":"WTdIxQd0WH9uqXOfSbLov7ilpbS2ak4e"},"uptime":0.14}');
INSERT INTO "events" VALUES('usnz8zt5t8dm',2,2,1.79870329536882066724e+09,'{"type":"Moved","move":"take WUG","at":0.178,"uptime":0.178}');
INSERT INTO "events" VALUES('usnz8zt5t8dm',3,3,1.79870329538876056667e+09,'{"type":"Moved","move":"take WUG","at":0.198,"uptime":0.198}');
INSERT INTO "events" VALUES('usnz8zt5t8dm',4,4,1.79870329540160489079e+09,'{"type":"Resigned","seat":1,"uptime":0.211}');
INSERT INTO "events" VALUES('usnz8zt5t8dm',5,4,1.79870329540160489079e+09,'{"type":"Ended","winners":[0]}');
CREATE TABLE evidence (  -- on one seat's moves in a rated game; it outlives the table
        table_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        figures TEXT,  -- JSON; null if no move counts
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
CREATE TABLE host_log (
        number INTEGER PRIMARY KEY,
        time REAL NOT NULL,
        action TEXT NOT NULL,
        visitor TEXT,  -- the player whom it concerns
        table_id TEXT,
        reason TEXT,
        details TEXT NOT NULL,  -- JSON
        undone_by INTEGER  -- the number of the entry that undid it
    );
INSERT INTO "host_log" VALUES(1,1.79870329522244811054e+09,'page',NULL,NULL,NULL,'{}',NULL);
INSERT INTO "host_log" VALUES(2,1.79870329614422512056e+09,'void',NULL,'usnz8zt5t8dm','Former player gave Ann the moves','{}',NULL);
INSERT INTO "host_log" VALUES(3,1.79870329616382980345e+09,'correct',NULL,'g6u635grub3d','The power failed','{"places":[2,1]}',NULL);
INSERT INTO "host_log" VALUES(4,1.79870329618120336533e+09,'suspend','1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',NULL,'Used an engine','{}',NULL);
INSERT INTO "host_log" VALUES(5,1.79870329619025039668e+09,'remove','2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',NULL,NULL,'{}',NULL);
INSERT INTO "host_log" VALUES(6,1.79870329622960305215e+09,'invite',NULL,NULL,NULL,'{"after":"zru6g-sehep-g5bzb-gb2qr-e2kzy"}',NULL);
CREATE TABLE imports (  -- finished games that were opened from files
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        visitor TEXT NOT NULL,
        file TEXT,  -- null if the game was opened by itself
        day TEXT,  -- the game's own date, if it has one
        likenesses TEXT NOT NULL,  -- JSON: that of each seat's name
        seat INTEGER,  -- the visitor's, if they played
        is_chosen INTEGER NOT NULL DEFAULT 0  -- whether `seat` was set by hand, and not by name
    );
CREATE TABLE keys (
        visitor TEXT NOT NULL,
        kind TEXT NOT NULL,
        hash TEXT PRIMARY KEY,
        expires REAL
    ) WITHOUT ROWID;
CREATE TABLE ladder_games (
        id TEXT PRIMARY KEY,
        first TEXT NOT NULL,  -- the id of a bot, or the name of a built-in level
        second TEXT NOT NULL,
        score REAL NOT NULL,  -- of the first seat: 1, 0.5 or 0
        termination TEXT,
        ended REAL NOT NULL,
        record TEXT NOT NULL  -- it names no bot, so that deleting a bot removes its name
    );
INSERT INTO "ladder_games" VALUES('7uhvyj6r83tx','3x2wcmjyvb','novice',0.0,NULL,1.79870329569888162614e+09,'Format: splendor 1
Player: Player 1
Player: Player 2
Result: player 2 wins, 10-19 points, 70 turns
Deck1: 17 38 37 9 12 26 21 29 16 13 25 32 34 22 36 35 31 20 33 23 19 18 39 7 8 40 14 28 4 15 6 10 27 30 2 5 24 1 3 11
Deck2: 68 63 54 45 60 52 51 59 50 42 57 66 56 67 46 55 62 49 58 48 69 53 41 64 70 43 47 61 44 65
Deck3: 74 80 77 88 76 86 78 85 71 79 87 83 84 89 81 73 90 72 82 75
Nobles: 5 10 6

1. take WUG
2. take WUR
3. take WUG
4. take KK
5. take WUG
6. take GRK
7. take RK, return W
8. buy 9
9. buy 12
10. buy 38
11. take WUG
12. take GRK
13. take WRK, return WW
14. buy 21
15. take WRK, return WWU
16. take WRK
17. take WUR, return WUU
18. take WUK
19. buy 37
20. buy 29
21. take WUG
22. take RR
23. take WRK, return W
24. buy 17
25. buy 13
26. take RR
27. take WGR
28. buy 25
29. take WUG, return WW
30. buy 16
31. buy 22
32. reserve 88
33. buy 34
34. buy 68
35. take WGR
36. reserve 74
37. buy 35
38. buy 36
39. take WGR
40. take WRK
41. buy 20
42. buy 33
43. take WGR
44. take WRK
45. buy 23
46. buy 19
47. take WUG, return W
48. buy 31
49. take WRK, return WUU
50. buy 45
51. buy 60
52. take WW
53. take WUR
54. buy 63
55. take WUR, return WWU
56. reserve 51
57. buy 86
58. buy 50
59. take WUG
60. take WRK
61. take WUG
62. buy 42
63. buy 52
64. buy 59
65. buy 18
66. buy 39
67. buy 8
68. take WUR
69. take WUG
70. buy 74, noble 10
');
CREATE TABLE ladder_seats (
        bot TEXT NOT NULL,
        number INTEGER NOT NULL,  -- it counts the bot's games from 1
        game TEXT NOT NULL,
        PRIMARY KEY (bot, number)
    ) WITHOUT ROWID;
INSERT INTO "ladder_seats" VALUES('3x2wcmjyvb',1,'7uhvyj6r83tx');
INSERT INTO "ladder_seats" VALUES('novice',1,'7uhvyj6r83tx');
CREATE TABLE league_members (  -- entrants and organisers
        visitor TEXT NOT NULL,
        league_id TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
        PRIMARY KEY (visitor, league_id)
    ) WITHOUT ROWID;
INSERT INTO "league_members" VALUES('9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9','z4pak2dh3mdm');
INSERT INTO "league_members" VALUES('bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c','z4pak2dh3mdm');
INSERT INTO "league_members" VALUES('f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb','z4pak2dh3mdm');
CREATE TABLE leagues (id TEXT PRIMARY KEY, created REAL NOT NULL, league TEXT NOT NULL);
INSERT INTO "leagues" VALUES('z4pak2dh3mdm',1.79870329555439949038e+09,'{"id":"z4pak2dh3mdm","name":"Fours","organiser":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","system":"swiss","wanted_rounds":null,"target":15,"terms":{"clock":{"days":3},"rated":true,"league":"z4pak2dh3mdm"},"entrants":[{"visitor":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","withdrawn":false,"missed_rounds":0,"suspended":false,"erased":false},{"visitor":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","withdrawn":false,"missed_rounds":0,"suspended":false,"erased":false},{"visitor":"f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb","withdrawn":false,"missed_rounds":0,"suspended":false,"erased":false}],"rounds":[[{"players":[0,1,2],"table":null,"places":[1,3,2],"source":"cardboard","points":[15,9,12],"absent":[],"ruling":null}],[{"players":[1,2,0],"table":"qey6ugmhwh5n","places":null,"source":"settled","points":null,"absent":[],"ruling":null}]],"expansions":[],"table_size":3,"late_entry":true,"cardboard":false}');
CREATE TABLE members (visitor TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "members" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c');
INSERT INTO "members" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2');
INSERT INTO "members" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e');
INSERT INTO "members" VALUES('9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9');
INSERT INTO "members" VALUES('bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c');
INSERT INTO "members" VALUES('f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb');
CREATE TABLE mentions (  -- of players in the host's reasons, so that erasing can find them
        visitor TEXT NOT NULL,
        entry INTEGER NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (visitor, entry, name)
    ) WITHOUT ROWID;
INSERT INTO "mentions" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',2,'Ann');
CREATE TABLE mistakes (  -- each is an exercise
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        loss REAL NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,  -- right answers in a row
        answered REAL, oversight INTEGER,
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
CREATE TABLE notices (  -- they tell a player of an entry in the host's log
        visitor TEXT NOT NULL,
        entry INTEGER NOT NULL,
        tables TEXT NOT NULL,  -- JSON: the player's games that it concerns
        rating_before REAL,
        rating_after REAL,
        is_pending INTEGER NOT NULL,  -- whether the ratings have yet to be rebuilt
        PRIMARY KEY (visitor, entry)
    ) WITHOUT ROWID;
INSERT INTO "notices" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',2,'["usnz8zt5t8dm"]',1.43879164594999156175e+03,1.50595104966746225726e+03,0);
INSERT INTO "notices" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',3,'["g6u635grub3d"]',1.50595104966746225726e+03,1.3594280088916607383e+03,0);
INSERT INTO "notices" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',2,'["usnz8zt5t8dm"]',1.47903451317779126837e+03,1.3798391945751125149e+03,0);
INSERT INTO "notices" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',3,'[]',1.3798391945751125149e+03,1.42116975305118717191e+03,0);
INSERT INTO "notices" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',2,'[]',1493.29292186789,1.49404895033253774273e+03,0);
INSERT INTO "notices" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',3,'["g6u635grub3d"]',1.49404895033253774273e+03,1600.0,0);
CREATE TABLE players (  -- those who have a name
        visitor TEXT PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,  -- public
        name TEXT NOT NULL,
        likeness TEXT NOT NULL  -- shared by names that look alike
    ) WITHOUT ROWID;
INSERT INTO "players" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c','r8anamr8ag','Ben','ben');
INSERT INTO "players" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2','kpjkj5s68e','Ann','ann');
INSERT INTO "players" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e','68fvtm3tcz','Cy','cy');
INSERT INTO "players" VALUES('9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9','76dpbws8jz','d27f6f31','d27f6f31');
INSERT INTO "players" VALUES('bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c','farj9btp6w','47b7027c','47b7027c');
INSERT INTO "players" VALUES('f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb','mtzx2hszwd','e997953c','e997953c');
CREATE TABLE puzzle_tries (  -- only the first counts
        visitor TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        time REAL NOT NULL,
        difficulty INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    ) WITHOUT ROWID;
CREATE TABLE ratings (  -- after each game
        visitor TEXT NOT NULL,
        games INTEGER NOT NULL,
        ended REAL NOT NULL,
        rating REAL NOT NULL,
        PRIMARY KEY (visitor, games)
    ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',1,1.79870329543544411662e+09,1.41382158147666063996e+03);
INSERT INTO "ratings" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',2,1.79870329549063062667e+09,1.3594280088916607383e+03);
INSERT INTO "ratings" VALUES('2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',1,1.79870329549063062667e+09,1.57883024694881282808e+03);
INSERT INTO "ratings" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',1,1.79870329546581506725e+09,1.42116975305118717191e+03);
INSERT INTO "ratings" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',1,1.79870329543544411662e+09,1.58617841852333936003e+03);
INSERT INTO "ratings" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',2,1.79870329546581506725e+09,1600.0);
CREATE TABLE removed_devices (
        id TEXT PRIMARY KEY,  -- the public id that the device was given on its removal
        device TEXT NOT NULL,
        visitor TEXT  -- whose it was, if that is known
    ) WITHOUT ROWID;
INSERT INTO "removed_devices" VALUES('rjq6z3kfde','2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd','2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd');
CREATE TABLE reports (  -- of one person's moves in a reviewed game
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        accuracy REAL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
CREATE TABLE reserved_names (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "reserved_names" VALUES('6b2ec0bf71e0f6ced91325681355bc8b75dd6cf26edc847b3c54e7795e7bc89c');
INSERT INTO "reserved_names" VALUES('97e9b8f4c5e87d8644cdef2de8613c0eefa98284b3651de29a925eec42f388d5');
CREATE TABLE results (  -- they outlive the table
        table_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        visitor TEXT NOT NULL,
        sequence INTEGER NOT NULL,  -- it orders the games, and the seats of one game share it
        ended REAL NOT NULL,  -- by the system's date, which may be wrong
        players INTEGER NOT NULL,
        rules TEXT NOT NULL,  -- JSON
        origin TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        day TEXT,
        won INTEGER NOT NULL,
        points INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        left_as TEXT,
        rivals TEXT,  -- JSON: for each other seat its bot, or null
        place INTEGER,  -- in a rated game
        PRIMARY KEY (visitor, table_id, seat)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES('g6u635grub3d',0,'1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',2,1.79870329543544411662e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('qum2h8twaucw',1,'1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',4,1.79870329549063062667e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('usnz8zt5t8dm',1,'1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',1,1.79870329540160489079e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('qum2h8twaucw',0,'2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',4,1.79870329549063062667e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('usnz8zt5t8dm',0,'374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',1,1.79870329540160489079e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('xcr4schshee2',1,'374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',3,1.79870329546581506725e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('g6u635grub3d',1,'4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',2,1.79870329543544411662e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('xcr4schshee2',0,'4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',3,1.79870329546581506725e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false, "expansions": []}','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
CREATE TABLE retired (  -- in order; a restore applies those that the backup lacks
        visitor TEXT NOT NULL UNIQUE,
        successor TEXT,  -- the player whom they joined, or null if they were erased
        is_pending INTEGER NOT NULL  -- whether their games have yet to follow
    );
INSERT INTO "retired" VALUES('2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',NULL,0);
CREATE TABLE rulings (  -- they outlive the table, and the latest on each game is in force
        table_id TEXT NOT NULL,
        entry INTEGER NOT NULL,  -- in the host's log
        places TEXT,  -- JSON: the place of each seat, from 1; null if the game is void
        reason TEXT NOT NULL,
        time REAL NOT NULL,
        PRIMARY KEY (table_id, entry)
    ) WITHOUT ROWID;
INSERT INTO "rulings" VALUES('g6u635grub3d',3,'[2, 1]','The power failed',1.79870329616387438775e+09);
INSERT INTO "rulings" VALUES('usnz8zt5t8dm',2,NULL,'Former player gave Ann the moves',1.79870329614504432681e+09);
CREATE TABLE running_games (  -- those that are rated; it follows from their events
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        trail BLOB  -- what spectators have seen; if it is null, the server fills it in
    ) WITHOUT ROWID;
INSERT INTO "running_games" VALUES('qey6ugmhwh5n',X'03040608001F2326203E3A412B534855540000000000');
INSERT INTO "running_games" VALUES('t7xm4ua7we8k',X'03090A00001126172843443C2B4E4F58590000000000');
CREATE TABLE seen_deals (
        number INTEGER PRIMARY KEY,  -- in order of arrival, so that the oldest can go
        visitor TEXT NOT NULL,
        deal BLOB NOT NULL,
        first_table TEXT NOT NULL,
        UNIQUE (visitor, deal)
    );
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('host key','88ce4524cb62041faa970d3f24f44ab81d8ea6ef149f17f051c8be4aa97d11d8');
INSERT INTO "settings" VALUES('id','00c753aa2b88d6b855b0e3ab773c5c54');
INSERT INTO "settings" VALUES('invitation','zru6g-sehep-g5bzb-gb2qr-e2kzy');
INSERT INTO "settings" VALUES('uptime',1.327);
CREATE TABLE stale_leagues (  -- those that have yet to follow a ruling or a suspension
        league_id TEXT PRIMARY KEY REFERENCES leagues ON DELETE CASCADE
    ) WITHOUT ROWID;
CREATE TABLE standings (
        visitor TEXT PRIMARY KEY,
        rating REAL NOT NULL,
        deviation REAL NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        step_deviation REAL NOT NULL,
        series INTEGER NOT NULL,
        series_players TEXT NOT NULL,
        -- These two follow from the other columns, and order the standings.
        is_provisional INTEGER NOT NULL,
        rank_key REAL NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "standings" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',1.3594280088916607383e+03,1.96232294440172324806e+02,2,0,1.72780097251036949051e+02,1,'1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c 2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',1,-7.70731125571143820722e+02);
INSERT INTO "standings" VALUES('2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',1.57883024694881282808e+03,250.0,1,1,2.01697105653417793299e+02,1,'1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c 2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd',1,-8.28830246948812828129e+02);
INSERT INTO "standings" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2',1.42116975305118717191e+03,2.14573778184485803427e+02,1,0,2.01697105653417793299e+02,1,'374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2 4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',1,-7.77448418497729790014e+02);
INSERT INTO "standings" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',1600.0,250.0,2,2,1.72780097251036949051e+02,1,'374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2 4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e',1,-850.0);
CREATE TABLE studies (
        id TEXT PRIMARY KEY,  -- whoever knows it may read the study
        visitor TEXT NOT NULL,
        name TEXT NOT NULL,
        version INTEGER NOT NULL,  -- it grows with each change of the record
        updated REAL NOT NULL,
        record TEXT NOT NULL
    );
CREATE TABLE suspensions (visitor TEXT PRIMARY KEY, entry INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "suspensions" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c',4);
CREATE TABLE "tables" (
        id TEXT PRIMARY KEY,
        updated REAL NOT NULL,
        bot_to_move TEXT,
        summary TEXT NOT NULL  -- JSON; it follows from the events
    , is_open INTEGER NOT NULL DEFAULT 0, clock_since REAL, deadline REAL, fingerprint BLOB);
INSERT INTO "tables" VALUES('usnz8zt5t8dm',1.79870329540160489079e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false,"expansions":[]},"host":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","seats":[{"name":"Ann","bot":null,"holder":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","points":0},{"name":"Ben","bot":null,"holder":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,X'BAD145DAAAD719AD473A0BBBD4F9880E');
INSERT INTO "tables" VALUES('g6u635grub3d',1.79870329543544411662e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false,"expansions":[]},"host":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","seats":[{"name":"Ben","bot":null,"holder":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","points":0},{"name":"Cy","bot":null,"holder":"4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,X'CB8038D5B48B74BFD61863123A608E79');
INSERT INTO "tables" VALUES('qum2h8twaucw',1.79870329549063062667e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false,"expansions":[]},"host":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","seats":[{"name":"Former player","bot":null,"holder":"2e23868024fe9d67fd6679a9fb9c7b033ddb2525f4b2b3b1ab91004b1476a3bd","points":0},{"name":"Ben","bot":null,"holder":"1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,X'3CEC01689EF6235D0A196A781CEE06C1');
INSERT INTO "tables" VALUES('t7xm4ua7we8k',1.79870329552076649659e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false,"expansions":[]},"host":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","seats":[{"name":"Ann","bot":null,"holder":"374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2","points":0},{"name":"Cy","bot":null,"holder":"4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e","points":0}],"turn":2,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":3},"rated":true},"deadline":259200.331,"declined_by":[],"imported":false}',0,0.331,259200.331,NULL);
INSERT INTO "tables" VALUES('rfjbmwzxj5ke',1.79870329560019397738e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false,"expansions":[]},"host":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","seats":[{"name":"47b7027c","bot":null,"holder":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","points":0},{"name":"d27f6f31","bot":null,"holder":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","points":0},{"name":"e997953c","bot":null,"holder":"f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":"abandoned","terms":{"clock":{"days":3},"rated":true,"league":"z4pak2dh3mdm","league_name":"Fours"},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,X'52E34492DB322C00B39CF5B2712C7288');
INSERT INTO "tables" VALUES('qey6ugmhwh5n',1.79870329560952162744e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false,"expansions":[]},"host":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","seats":[{"name":"d27f6f31","bot":null,"holder":"9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9","points":0},{"name":"e997953c","bot":null,"holder":"f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb","points":0},{"name":"47b7027c","bot":null,"holder":"bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":3},"rated":true,"league":"z4pak2dh3mdm","league_name":"Fours"},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,NULL);
CREATE TABLE unlisted (  -- tables that a visitor has deleted and others keep
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
CREATE TABLE unrated (table_id TEXT PRIMARY KEY, sequence INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE "visitor_tables" (
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
INSERT INTO "visitor_tables" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c','g6u635grub3d');
INSERT INTO "visitor_tables" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e','g6u635grub3d');
INSERT INTO "visitor_tables" VALUES('9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9','qey6ugmhwh5n');
INSERT INTO "visitor_tables" VALUES('bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c','qey6ugmhwh5n');
INSERT INTO "visitor_tables" VALUES('f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb','qey6ugmhwh5n');
INSERT INTO "visitor_tables" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c','qum2h8twaucw');
INSERT INTO "visitor_tables" VALUES('9a70ba63a5072d3e18a7dc68672543484765f93e41ac50eca109fcea7af64ec9','rfjbmwzxj5ke');
INSERT INTO "visitor_tables" VALUES('bf9a0bad008351fa9bfa0f85e82e1df067eee76f071240acf93df283f53ac53c','rfjbmwzxj5ke');
INSERT INTO "visitor_tables" VALUES('f6c2aa66b0077b3d9dae7d305e1d49fc1aa8a21112a2f0bf78c7bedbd34d1ecb','rfjbmwzxj5ke');
INSERT INTO "visitor_tables" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2','t7xm4ua7we8k');
INSERT INTO "visitor_tables" VALUES('4c39fddf86647b7a0900ff5170bb5743c0be675248905a35f365f3799dceb40e','t7xm4ua7we8k');
INSERT INTO "visitor_tables" VALUES('1273ded3204060a9d50a4d90b764e2f9d065f682651c327b14ec27446b1a0e6c','usnz8zt5t8dm');
INSERT INTO "visitor_tables" VALUES('374a470113e23cab39be500bbae0e9d1db22f10be2e3df3deca1c1433fde8ac2','usnz8zt5t8dm');
CREATE INDEX visitor_tables_by_table ON visitor_tables (table_id);
CREATE INDEX tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL;
CREATE INDEX tables_in_lobby ON tables (updated) WHERE is_open;
CREATE INDEX tables_on_clocks ON tables (id) WHERE clock_since NOT NULL;
CREATE INDEX devices_by_visitor ON devices (visitor);
CREATE INDEX unlisted_by_table ON unlisted (table_id);
CREATE INDEX league_members_by_league ON league_members (league_id);
CREATE INDEX results_by_table ON results (table_id, place);
CREATE INDEX results_in_sequence ON results (sequence);
CREATE INDEX unrated_in_sequence ON unrated (sequence);
CREATE INDEX players_by_likeness ON players (likeness);
CREATE INDEX keys_by_visitor ON keys (visitor);
CREATE TRIGGER visitor_tables_of_current_players BEFORE INSERT ON visitor_tables
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE TRIGGER players_of_current_players BEFORE INSERT ON players
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE TRIGGER keys_of_current_players BEFORE INSERT ON keys
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE TRIGGER devices_of_current_players BEFORE INSERT ON devices
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE TRIGGER puzzle_tries_of_current_players BEFORE INSERT ON puzzle_tries
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE TRIGGER results_of_current_players BEFORE INSERT ON results
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor AND successor NOT NULL)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE TRIGGER league_members_of_current_players BEFORE INSERT ON league_members
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor AND successor NOT NULL)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE INDEX tables_by_fingerprint ON tables (fingerprint) WHERE fingerprint NOT NULL;
CREATE INDEX imports_by_visitor ON imports (visitor);
CREATE TRIGGER aliases_of_current_players BEFORE INSERT ON aliases
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE INDEX studies_by_visitor ON studies (visitor);
CREATE TRIGGER studies_of_current_players BEFORE INSERT ON studies
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE INDEX host_log_by_visitor ON host_log (visitor);
CREATE INDEX rulings_by_entry ON rulings (entry);
CREATE VIEW counted_results AS SELECT
        results.table_id, seat, visitor, sequence, ended, players, rules, origin, assisted, day,
        iif(places IS NULL, won, json_extract(places, '$[' || seat || ']') = 1) AS won,
        points, turns, iif(places IS NULL, left_as, NULL) AS left_as, rivals,
        iif(places IS NULL OR place IS NULL, place, json_extract(places, '$[' || seat || ']'))
            AS place
        FROM results LEFT JOIN rulings ON rulings.table_id = results.table_id
            AND entry = (SELECT max(entry) FROM rulings WHERE table_id = results.table_id)
        WHERE entry IS NULL OR places NOT NULL;
CREATE INDEX bots_by_visitor ON bots (visitor);
CREATE TRIGGER bots_of_current_players BEFORE INSERT ON bots
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
CREATE INDEX bot_faults_by_bot ON bot_faults (bot);
CREATE INDEX ladder_seats_by_game ON ladder_seats (game);
CREATE TRIGGER ladder_forgets_bots AFTER DELETE ON bots
    BEGIN DELETE FROM ladder_seats WHERE bot = OLD.id; END;
CREATE TRIGGER ladder_forgets_games AFTER DELETE ON ladder_seats
    WHEN NOT EXISTS (SELECT 1 FROM ladder_seats WHERE game = OLD.game)
    BEGIN DELETE FROM ladder_games WHERE id = OLD.game; END;
COMMIT;
PRAGMA application_id = 1399876718;
PRAGMA user_version = 13;
