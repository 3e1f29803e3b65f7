BEGIN TRANSACTION;
CREATE TABLE decisions (  -- of reviews
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        reviewer TEXT NOT NULL,  -- a hash of the code and weights that judged it
        decision TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
CREATE TABLE devices (  -- one with no row is the visitor of its own hash
        device TEXT PRIMARY KEY,  -- the hash of its secret
        visitor TEXT NOT NULL,
        id TEXT NOT NULL,
        browser TEXT,
        system TEXT,
        added REAL NOT NULL,
        subscription TEXT  -- JSON, for web push
    ) WITHOUT ROWID;
INSERT INTO "devices" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','ktxe74pk89',NULL,NULL,1.79831732650397014619e+09,NULL);
INSERT INTO "devices" VALUES('4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','h5seq9qn9f',NULL,NULL,1.79831732653375959401e+09,NULL);
CREATE TABLE events (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        version INTEGER NOT NULL,  -- of the table; one command's events share it
        time REAL NOT NULL,
        event TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, number)  -- so a writer with an old table fails
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES('9kagun9w7htx',0,0,1.79831732643322753911e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: \"\"\nDeck1: 3 14 27 18 1 15 24 30 29 25 21 35 19 32 36 20 2 9 38 39 22 6 5 23 28 8 7 17 33 31 34 37 12 4 13 16 10 40 11 26\nDeck2: 58 44 47 64 67 55 46 42 43 51 70 69 57 52 59 49 54 45 61 48 62 50 41 60 66 65 63 68 53 56\nDeck3: 84 77 75 74 81 78 87 80 73 89 76 90 71 85 88 72 86 82 83 79\nNobles: 5 4 2\n","holders":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"5NBT-YuELSr3S9amukp5X3czFu_f7KiK"},null],"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","members":["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770"],"origin":"shuffle","terms":{"clock":{"days":2},"rated":true,"listed":true}}');
INSERT INTO "events" VALUES('c9zc8kh6muj7',0,0,1.79831732642057132718e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: Cy with a name of full length 32\nDeck1: 20 34 6 1 25 32 9 22 30 27 24 40 21 2 7 13 33 5 26 12 8 29 38 28 39 3 15 23 35 37 14 16 18 31 4 36 10 19 11 17\nDeck2: 62 61 46 47 68 64 57 54 52 60 63 66 50 55 69 44 65 58 56 41 48 49 53 51 59 67 70 42 43 45\nDeck3: 83 77 84 76 80 81 89 85 74 72 75 79 86 78 82 71 87 90 88 73\nNobles: 1 9 10\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"K7rjB8UxE75elLAJ-3oK5fYQNrJToadU"},{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"3mLpcMOKJOgNZk2YWwwWJMbIvF8YK_5u"}],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"bvkbagqk9ddy"}}');
INSERT INTO "events" VALUES('e5urqxn9xbw9',0,0,1.79831732639385366437e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: Ann\nDeck1: 5 39 35 13 25 34 20 26 37 17 28 7 38 24 14 10 22 23 21 19 40 30 4 33 8 36 16 6 11 29 9 12 18 31 15 3 27 1 32 2\nDeck2: 50 45 61 66 65 46 55 44 49 42 48 58 59 68 56 47 41 43 51 53 69 63 60 57 54 64 52 62 70 67\nDeck3: 77 73 89 90 80 79 87 85 78 82 72 76 74 88 75 81 83 86 71 84\nNobles: 6 1 5\n","holders":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"BX7zKBiKZaDj2ccgNfhHRy8kd4Ju1Bkr"},{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"DOohW7KRufYwdY-x1zsTyZ_gq6CuEd8k"}],"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"bvkbagqk9ddy"}}');
INSERT INTO "events" VALUES('e5urqxn9xbw9',1,1,1798317326.41465,'{"type":"Abandoned"}');
INSERT INTO "events" VALUES('e5urqxn9xbw9',2,1,1798317326.41465,'{"type":"Ended","winners":[]}');
INSERT INTO "events" VALUES('fawhn7ugedhq',0,0,1.79831732611239075662e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 32 2 34 31 21 7 37 5 12 39 29 1 23 35 6 19 14 13 26 20 8 9 40 11 38 30 27 22 10 4 25 18 24 16 28 36 3 17 33 15\nDeck2: 49 53 59 68 48 54 57 42 60 50 64 43 47 58 51 67 65 70 63 66 56 69 52 46 62 44 41 61 55 45\nDeck3: 88 80 82 83 72 76 84 89 86 85 87 78 79 90 81 71 74 75 77 73\nNobles: 8 9 6\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"-U4bx9PICpamopN0UEMuqruH4ub2K47g"},null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('fawhn7ugedhq',1,1,1.79831732613428044316e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"fJjeL3gD7APNToNyvmEP80AUnxZGdV0B"}}');
INSERT INTO "events" VALUES('fawhn7ugedhq',2,2,1.79831732616433358196e+09,'{"type":"Moved","move":"take WUG","at":1.089}');
INSERT INTO "events" VALUES('fawhn7ugedhq',3,3,1.79831732617499566082e+09,'{"type":"Moved","move":"take WUG","at":1.099}');
INSERT INTO "events" VALUES('fawhn7ugedhq',4,4,1.79831732619474554063e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('fawhn7ugedhq',5,4,1.79831732619474554063e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('gnz5vsmpqy82',0,0,1.79831732622036242486e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: \"\"\nDeck1: 26 32 15 29 8 33 25 2 30 35 40 22 28 19 10 14 24 17 3 39 13 38 7 16 34 27 36 23 6 4 31 12 37 1 21 5 20 9 18 11\nDeck2: 55 49 63 46 69 47 48 57 65 66 60 51 52 58 68 64 59 62 61 45 70 50 42 56 41 44 53 67 54 43\nDeck3: 77 79 80 86 71 78 76 87 74 73 85 84 81 83 75 90 88 89 72 82\nNobles: 2 7 4\n","holders":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"6oUySaS8vpaO1jQudpU_jsGDiVnpE0PL"},null],"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","members":["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('gnz5vsmpqy82',1,1,1.79831732623591136928e+09,'{"type":"Sat","seat":1,"name":"Ann","holder":{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"rKtG_7A222UrtmOqDv1ZasAa5pmqFalH"}}');
INSERT INTO "events" VALUES('gnz5vsmpqy82',2,2,1.79831732624565625191e+09,'{"type":"Moved","move":"take WUG","at":1.17}');
INSERT INTO "events" VALUES('gnz5vsmpqy82',3,3,1.79831732625360965734e+09,'{"type":"Moved","move":"take WUG","at":1.178}');
INSERT INTO "events" VALUES('gnz5vsmpqy82',4,4,1.79831732626351904866e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('gnz5vsmpqy82',5,4,1.79831732626351904866e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('kkdsdyjvc37w',0,0,1.79831732627513122559e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 10 8 14 4 33 29 36 31 25 16 24 35 32 28 18 38 34 15 7 26 39 9 2 17 40 6 27 37 11 13 12 20 5 19 22 30 3 1 21 23\nDeck2: 70 59 66 65 68 62 64 61 55 49 45 41 43 53 46 54 69 50 48 44 51 63 58 67 52 57 47 42 56 60\nDeck3: 83 76 82 89 86 87 78 75 77 80 84 73 90 71 72 85 81 88 79 74\nNobles: 6 3 10\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"K2mrfFJXhMxviYl3nQvGeTOZKtbQrKYt"},null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('kkdsdyjvc37w',1,1,1.79831732628370833402e+09,'{"type":"Sat","seat":1,"name":"Cy with a name of full length 32","holder":{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"5WzYB6DBQkpGCsp66Nc677hiK5RTVJ7N"}}');
INSERT INTO "events" VALUES('kkdsdyjvc37w',2,2,1.79831732629296851162e+09,'{"type":"Moved","move":"take WUG","at":1.217}');
INSERT INTO "events" VALUES('kkdsdyjvc37w',3,3,1.79831732629931735989e+09,'{"type":"Moved","move":"take WUG","at":1.224}');
INSERT INTO "events" VALUES('kkdsdyjvc37w',4,4,1.79831732630296564105e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('kkdsdyjvc37w',5,4,1.79831732630296564105e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('nrkatybb8vcy',0,0,1.79831732644449877739e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nPlayer: \"\"\nDeck1: 12 2 19 23 9 1 22 38 32 18 14 34 28 27 11 6 20 17 13 31 33 36 30 40 35 24 4 26 10 39 3 16 25 37 15 8 21 29 7 5\nDeck2: 66 52 60 64 56 63 49 58 51 41 53 61 46 57 68 69 55 44 42 54 47 62 45 50 65 43 67 70 48 59\nDeck3: 80 90 89 87 82 86 78 81 73 84 79 76 85 75 77 71 88 72 83 74\nNobles: 2 10 9 3\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"tiNChpO2cLNgJH3CSTWQh0cm9f_ghId0"},null,null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"seconds":300.0,"increment":5.0},"rated":true}}');
INSERT INTO "events" VALUES('nrkatybb8vcy',1,1,1.79831732645399355883e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"Z9JDrUAjBT_Y3jhQ6dSOxEzU1D6Op0Ut"}}');
INSERT INTO "events" VALUES('nrkatybb8vcy',2,2,1.79831732646449947354e+09,'{"type":"Sat","seat":2,"name":"Cy with a name of full length 32","holder":{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"BVbnk96UFwWhQ25p7Dw7hMlqAZUcatnM"}}');
INSERT INTO "events" VALUES('nrkatybb8vcy',3,3,1.79831732647245764729e+09,'{"type":"Moved","move":"take WUG","at":1.397}');
INSERT INTO "events" VALUES('nrkatybb8vcy',4,4,1.7983173264792025089e+09,'{"type":"Moved","move":"take WUG","at":1.404}');
INSERT INTO "events" VALUES('nrkatybb8vcy',5,5,1.79831732648990511892e+09,'{"type":"Moved","move":"take WUG","at":1.414}');
CREATE TABLE keys (
        visitor TEXT NOT NULL,
        kind TEXT NOT NULL,
        hash TEXT NOT NULL UNIQUE,
        expires REAL,
        PRIMARY KEY (visitor, kind)
    ) WITHOUT ROWID;
INSERT INTO "keys" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','recovery','0160e631ccc97b47eea43d7d1098b3f30a6e42777812dbe9842e26bd9c7e04f7',NULL);
CREATE TABLE league_members (  -- entrants and organisers
        visitor TEXT NOT NULL,
        league_id TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
        PRIMARY KEY (visitor, league_id)
    ) WITHOUT ROWID;
INSERT INTO "league_members" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','bvkbagqk9ddy');
INSERT INTO "league_members" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','bvkbagqk9ddy');
INSERT INTO "league_members" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','bvkbagqk9ddy');
CREATE TABLE leagues (id TEXT PRIMARY KEY, created REAL NOT NULL, league TEXT NOT NULL);
INSERT INTO "leagues" VALUES('bvkbagqk9ddy',1.79831732632979393008e+09,'{"id":"bvkbagqk9ddy","name":"Monday league","organiser":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","system":"round robin","wanted_rounds":null,"target":15,"terms":{"clock":{"days":3},"rated":true,"league":"bvkbagqk9ddy"},"entrants":[{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","withdrawn":false},{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","withdrawn":false},{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","withdrawn":false}],"rounds":[[{"first":1,"second":2,"table":null,"outcome":"shared","is_played":false},{"first":0,"second":null,"table":null,"outcome":"first","is_played":false}],[{"first":2,"second":0,"table":"c9zc8kh6muj7","outcome":null,"is_played":false},{"first":1,"second":null,"table":null,"outcome":"first","is_played":false}]]}');
CREATE TABLE merges (  -- begun and not finished
        old TEXT NOT NULL UNIQUE,
        new TEXT  -- null erases
    );
CREATE TABLE mistakes (  -- each is an exercise
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        loss REAL NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,  -- right answers in a row
        answered REAL,
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
CREATE TABLE players (  -- those who have a name
        visitor TEXT PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,  -- public
        name TEXT NOT NULL,
        likeness TEXT NOT NULL UNIQUE  -- shared by names that look alike
    ) WITHOUT ROWID;
INSERT INTO "players" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','3g46gagv98','Ann','ann');
INSERT INTO "players" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','eahu3n3bv5','Ben','ben');
INSERT INTO "players" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','tz73sfmhrh','Cy with a name of full length 32','cy with a name of full length 32');
CREATE TABLE puzzle_tries (  -- only the first counts
        visitor TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        time REAL NOT NULL,
        difficulty INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    ) WITHOUT ROWID;
INSERT INTO "puzzle_tries" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','575cfaa9',1.7983173266019268036e+09,1200,0);
CREATE TABLE ratings (  -- after each game
        visitor TEXT NOT NULL,
        games INTEGER NOT NULL,
        ended REAL NOT NULL,
        mu REAL NOT NULL,
        PRIMARY KEY (visitor, games)
    ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1,1.79831732619474554063e+09,1.65812336958842979585e+03);
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',2,1.79831732626351904866e+09,1.47532144844205754456e+03);
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',3,1.79831732630296564105e+09,1.62038399487837864393e+03);
INSERT INTO "ratings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1,1.79831732619474554063e+09,1.34187663041157020417e+03);
INSERT INTO "ratings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',2,1.79831732626351904866e+09,1.52467855155794245543e+03);
INSERT INTO "ratings" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3',1,1.79831732630296564105e+09,1.33539128772597769057e+03);
CREATE TABLE reports (  -- of one person's moves in a reviewed game
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        accuracy REAL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
CREATE TABLE results (  -- they outlive the table
        table_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        visitor TEXT NOT NULL,
        ended REAL NOT NULL,
        players INTEGER NOT NULL,
        solo TEXT,
        goal TEXT,
        target INTEGER NOT NULL,
        takes TEXT NOT NULL,
        origin TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        day TEXT,
        won INTEGER NOT NULL,
        points INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        left_as TEXT, rivals TEXT, place INTEGER,
        PRIMARY KEY (visitor, table_id, seat)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES('fawhn7ugedhq',0,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.79831732619474554063e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('gnz5vsmpqy82',1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.79831732626351904866e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('kkdsdyjvc37w',0,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.79831732630296564105e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('fawhn7ugedhq',1,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1.79831732619474554063e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('gnz5vsmpqy82',0,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1.79831732626351904866e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('kkdsdyjvc37w',1,'d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3',1.79831732630296564105e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
CREATE TABLE seen_deals (
        number INTEGER PRIMARY KEY,  -- in order of arrival, so that the oldest can go
        visitor TEXT NOT NULL,
        deal BLOB NOT NULL,
        first_table TEXT NOT NULL,
        UNIQUE (visitor, deal)
    );
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
CREATE TABLE standings (
        visitor TEXT PRIMARY KEY,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "standings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.62038399487837864393e+03,4.56001779687193220524e+02,3,2);
INSERT INTO "standings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1.52467855155794245543e+03,4.69373231572866586721e+02,2,1);
INSERT INTO "standings" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3',1.33539128772597769057e+03,4.82719826369473082629e+02,1,0);
CREATE TABLE "tables" (
        id TEXT PRIMARY KEY,
        updated REAL NOT NULL,
        bot_to_move TEXT,
        summary TEXT NOT NULL  -- JSON; it follows from the events
    , is_open INTEGER NOT NULL DEFAULT 0, clock_since REAL, deadline REAL);
INSERT INTO "tables" VALUES('fawhn7ugedhq',1.79831732619474554063e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('gnz5vsmpqy82',1.79831732626351904866e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","seats":[{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('kkdsdyjvc37w',1.79831732630296564105e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('e5urqxn9xbw9',1798317326.41465,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","seats":[{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":"abandoned","terms":{"clock":{"days":3},"rated":true,"league":"bvkbagqk9ddy"},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('c9zc8kh6muj7',1.79831732642057132718e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":3},"rated":true,"league":"bvkbagqk9ddy"},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('9kagun9w7htx',1.79831732643322753911e+09,NULL,'{"status":"waiting","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","seats":[{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"","bot":null,"holder":null,"points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":2},"rated":true,"listed":true},"deadline":null}',1,NULL,NULL);
INSERT INTO "tables" VALUES('nrkatybb8vcy',1.79831732648990511892e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0}],"turn":3,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"seconds":300.0,"increment":5.0},"rated":true},"deadline":301.414}',0,1.414,301.414);
CREATE TABLE unlisted (  -- tables that a visitor has deleted and others keep
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
CREATE TABLE unrated (table_id TEXT PRIMARY KEY, ended REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE "visitor_tables" (
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','9kagun9w7htx');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','c9zc8kh6muj7');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','c9zc8kh6muj7');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','e5urqxn9xbw9');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','e5urqxn9xbw9');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','fawhn7ugedhq');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','fawhn7ugedhq');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','gnz5vsmpqy82');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','gnz5vsmpqy82');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','kkdsdyjvc37w');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','kkdsdyjvc37w');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','nrkatybb8vcy');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','nrkatybb8vcy');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','nrkatybb8vcy');
CREATE INDEX visitor_tables_by_table ON visitor_tables (table_id);
CREATE INDEX tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL;
CREATE INDEX tables_in_lobby ON tables (updated) WHERE is_open;
CREATE INDEX tables_on_clocks ON tables (id) WHERE clock_since NOT NULL;
CREATE INDEX devices_by_visitor ON devices (visitor);
CREATE INDEX unlisted_by_table ON unlisted (table_id);
CREATE INDEX results_by_table ON results (table_id, place);
CREATE INDEX unrated_in_order ON unrated (ended);
CREATE INDEX league_members_by_league ON league_members (league_id);
COMMIT;
PRAGMA application_id = 1399876718;
PRAGMA user_version = 7;
