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
INSERT INTO "devices" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','p2yum2qkna',NULL,NULL,1.79831686750330424313e+09,NULL);
INSERT INTO "devices" VALUES('4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','x8mtu6c92a',NULL,NULL,1.79831686752962017061e+09,NULL);
CREATE TABLE events (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        version INTEGER NOT NULL,  -- of the table; one command's events share it
        time REAL NOT NULL,
        event TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, number)  -- so a writer with an old table fails
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES('9z3vf5ezwnnn',0,0,1.79831686723853969569e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 12 24 32 13 23 11 15 29 26 9 35 18 38 6 19 10 17 30 25 4 37 5 33 36 8 20 16 31 1 34 7 27 14 40 3 28 21 39 22 2\nDeck2: 47 42 44 62 64 50 59 41 52 69 67 53 57 66 49 48 58 51 68 45 65 63 61 43 55 70 46 54 56 60\nDeck3: 89 75 76 73 71 81 85 87 83 78 79 77 86 88 82 80 84 90 74 72\nNobles: 4 7 10\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"FpM-5VQTRUwajzd5glJIydkA3KXSQABi"},null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('9z3vf5ezwnnn',1,1,1.79831686725243830677e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"HR5Mw-m7en9r2oxnKgBcg5Tu3iFp6fhi"}}');
INSERT INTO "events" VALUES('9z3vf5ezwnnn',2,2,1.79831686727281022069e+09,'{"type":"Moved","move":"take WUG","at":0.712}');
INSERT INTO "events" VALUES('9z3vf5ezwnnn',3,3,1.79831686727953290938e+09,'{"type":"Moved","move":"take WUG","at":0.719}');
INSERT INTO "events" VALUES('9z3vf5ezwnnn',4,4,1.79831686729232406623e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('9z3vf5ezwnnn',5,4,1.79831686729232406623e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('cdytr3wcf9gn',0,0,1.79831686730866122242e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: \"\"\nDeck1: 40 20 18 19 21 28 17 1 35 9 16 4 30 13 11 3 29 2 12 34 33 5 31 38 6 10 8 14 25 24 27 22 36 39 7 37 23 15 26 32\nDeck2: 43 62 41 57 45 65 51 59 58 46 61 53 52 48 44 67 54 55 64 50 47 68 66 70 49 56 42 63 69 60\nDeck3: 90 85 84 86 76 80 87 71 77 79 83 72 89 88 74 82 75 78 73 81\nNobles: 5 8 6\n","holders":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"RJi27AOsqBlRE8LUgjGiahcloyjh3GX3"},null],"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","members":["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('cdytr3wcf9gn',1,1,1.79831686731960415834e+09,'{"type":"Sat","seat":1,"name":"Ann","holder":{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"JPjc3WFNhCu4S-K8vBjf6NDfROz7yXiL"}}');
INSERT INTO "events" VALUES('cdytr3wcf9gn',2,2,1.7983168673295707703e+09,'{"type":"Moved","move":"take WUG","at":0.769}');
INSERT INTO "events" VALUES('cdytr3wcf9gn',3,3,1.79831686734097528457e+09,'{"type":"Moved","move":"take WUG","at":0.78}');
INSERT INTO "events" VALUES('cdytr3wcf9gn',4,4,1.79831686734498858454e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('cdytr3wcf9gn',5,4,1.79831686734498858454e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('u8xpptxvdnje',0,0,1.79831686744964766499e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Cy with a name of full length 32\nPlayer: Ann\nDeck1: 4 27 6 33 25 8 13 11 15 36 16 24 37 22 32 35 20 1 12 21 10 38 9 17 31 23 30 28 3 2 40 18 29 26 34 5 7 14 19 39\nDeck2: 58 48 67 52 70 53 62 49 57 64 69 61 54 65 41 51 47 59 42 63 56 43 68 45 46 66 44 55 50 60\nDeck3: 75 90 76 77 86 81 84 88 79 89 71 85 82 72 74 80 73 78 83 87\nNobles: 2 5 4\n","holders":[{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"cczJvyJFVPZD8IOLlEoRRwJsoSrcCm6M"},{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"nMpu27HcNGGZDCKYZbG77vdgF6DHlays"}],"host":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"r63zczkvj7tu"}}');
INSERT INTO "events" VALUES('wcstgkcmjhmy',0,0,1.79831686743653821943e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: Cy with a name of full length 32\nDeck1: 10 25 35 40 11 26 39 37 7 4 23 31 32 9 12 5 33 13 15 22 1 24 30 16 29 2 8 6 18 20 17 19 38 36 21 14 28 3 27 34\nDeck2: 45 66 63 47 65 53 43 54 50 60 57 64 69 56 52 68 49 67 48 44 46 61 55 59 70 58 62 51 41 42\nDeck3: 86 90 80 87 81 84 73 75 88 76 79 89 71 77 85 74 72 82 83 78\nNobles: 1 5 4\n","holders":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"IgB9u2GLm2RkRxKKbIxgxeKbkv67FND4"},{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"lrFS9lM0ygSV3PK_V5yX-OCozsiO9mu2"}],"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","members":["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"r63zczkvj7tu"}}');
INSERT INTO "events" VALUES('wcstgkcmjhmy',1,1,1.79831686744605422027e+09,'{"type":"Abandoned"}');
INSERT INTO "events" VALUES('wcstgkcmjhmy',2,1,1.79831686744605422027e+09,'{"type":"Ended","winners":[]}');
INSERT INTO "events" VALUES('x938ju3stcfb',0,0,1.7983168674657335281e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nPlayer: \"\"\nDeck1: 28 21 25 39 5 8 15 20 31 40 4 6 18 33 17 26 2 19 12 14 32 23 24 34 37 7 29 38 1 22 16 36 9 27 30 35 3 11 13 10\nDeck2: 68 55 62 66 60 57 46 43 64 50 44 70 51 65 69 61 52 47 42 45 67 54 56 63 48 49 58 59 53 41\nDeck3: 73 84 78 81 83 87 76 71 79 88 75 72 89 82 77 85 74 86 80 90\nNobles: 8 3 10 1\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"ixISg1fjIYVwCh3IUPjUC8524F8oa7JC"},null,null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"seconds":300.0,"increment":5.0},"rated":true}}');
INSERT INTO "events" VALUES('x938ju3stcfb',1,1,1.79831686746997904775e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"I0c4izybTqrylpgqsaBOIWv1m13Oiyic"}}');
INSERT INTO "events" VALUES('x938ju3stcfb',2,2,1.79831686747853827477e+09,'{"type":"Sat","seat":2,"name":"Cy with a name of full length 32","holder":{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"TW77cJJ0P2ZlvkSc2swwAGfCCrEMGV4N"}}');
INSERT INTO "events" VALUES('x938ju3stcfb',3,3,1.79831686748463749885e+09,'{"type":"Moved","move":"take WUG","at":0.924}');
INSERT INTO "events" VALUES('x938ju3stcfb',4,4,1.79831686748996090888e+09,'{"type":"Moved","move":"take WUG","at":0.929}');
INSERT INTO "events" VALUES('x938ju3stcfb',5,5,1.79831686749538612359e+09,'{"type":"Moved","move":"take WUG","at":0.935}');
INSERT INTO "events" VALUES('xxqndsgd6t5n',0,0,1.79831686735500240323e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 10 26 19 34 37 1 22 14 40 39 5 3 30 35 28 21 7 36 8 15 20 24 17 6 33 32 18 2 11 13 25 12 27 9 29 4 31 38 23 16\nDeck2: 49 63 50 57 60 44 46 52 41 65 56 45 61 54 51 64 53 58 55 67 68 43 66 70 69 42 47 59 48 62\nDeck3: 79 90 86 85 72 89 71 73 77 80 84 88 82 78 74 81 83 76 87 75\nNobles: 4 2 9\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"ppCXJzL7_GXL3SfVa108SKDMe8Zjx2ao"},null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('xxqndsgd6t5n',1,1,1.79831686735904264446e+09,'{"type":"Sat","seat":1,"name":"Cy with a name of full length 32","holder":{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","key":"KhJQiJ_ZHLgKKaUBPenvDNsnlI0159cc"}}');
INSERT INTO "events" VALUES('xxqndsgd6t5n',2,2,1.79831686736476850513e+09,'{"type":"Moved","move":"take WUG","at":0.804}');
INSERT INTO "events" VALUES('xxqndsgd6t5n',3,3,1.79831686737145829196e+09,'{"type":"Moved","move":"take WUG","at":0.811}');
INSERT INTO "events" VALUES('xxqndsgd6t5n',4,4,1.79831686737479448318e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('xxqndsgd6t5n',5,4,1.79831686737479448318e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('yfpazeg72u39',0,0,1.79831686745793628695e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ben\nPlayer: \"\"\nDeck1: 29 10 12 34 13 7 14 6 27 22 36 16 15 30 37 23 28 33 18 19 20 40 24 9 35 11 3 8 25 1 39 31 5 2 21 26 38 17 32 4\nDeck2: 68 58 49 65 70 47 42 57 66 51 43 59 46 60 53 67 48 61 52 62 54 69 45 50 44 41 64 63 56 55\nDeck3: 75 82 73 78 80 71 72 89 86 85 87 76 77 83 79 88 84 74 81 90\nNobles: 8 6 10\n","holders":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"vbo0gQ4cy34CCt_vVYco2rBXxj4evZ8e"},null],"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","members":["284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770"],"origin":"shuffle","terms":{"clock":{"days":2},"rated":true,"listed":true}}');
CREATE TABLE keys (
        visitor TEXT NOT NULL,
        kind TEXT NOT NULL,
        hash TEXT NOT NULL UNIQUE,
        expires REAL,
        PRIMARY KEY (visitor, kind)
    ) WITHOUT ROWID;
INSERT INTO "keys" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','recovery','161ce1abfff297f9cac33bfc86b7f4008ce4efc02c256ff17029997cfa5c806a',NULL);
CREATE TABLE league_members (  -- entrants and organisers
        visitor TEXT NOT NULL,
        league_id TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
        PRIMARY KEY (visitor, league_id)
    ) WITHOUT ROWID;
INSERT INTO "league_members" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','r63zczkvj7tu');
INSERT INTO "league_members" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','r63zczkvj7tu');
INSERT INTO "league_members" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','r63zczkvj7tu');
CREATE TABLE leagues (id TEXT PRIMARY KEY, created REAL NOT NULL, league TEXT NOT NULL);
INSERT INTO "leagues" VALUES('r63zczkvj7tu',1.79831686739033031461e+09,'{"id":"r63zczkvj7tu","name":"Monday league","organiser":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","system":"round robin","wanted_rounds":null,"target":15,"terms":{"clock":{"days":3},"rated":true,"league":"r63zczkvj7tu"},"entrants":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","withdrawn":false},{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","withdrawn":false},{"visitor":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","withdrawn":false}],"rounds":[[{"first":1,"second":2,"table":null,"outcome":"shared","is_played":false},{"first":0,"second":null,"table":null,"outcome":"first","is_played":false}],[{"first":2,"second":0,"table":"u8xpptxvdnje","outcome":null,"is_played":false},{"first":1,"second":null,"table":null,"outcome":"first","is_played":false}]]}');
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
INSERT INTO "players" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','a93ck46b8c','Ann','ann');
INSERT INTO "players" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','w6g4xu4k37','Ben','ben');
INSERT INTO "players" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','4xftn37q5j','Cy with a name of full length 32','cy with a name of full length 32');
CREATE TABLE puzzle_tries (  -- only the first counts
        visitor TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        time REAL NOT NULL,
        difficulty INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    ) WITHOUT ROWID;
INSERT INTO "puzzle_tries" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','575cfaa9',1.79831686757172942159e+09,1200,0);
CREATE TABLE ratings (  -- after each game
        visitor TEXT NOT NULL,
        games INTEGER NOT NULL,
        ended REAL NOT NULL,
        mu REAL NOT NULL,
        PRIMARY KEY (visitor, games)
    ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1,1.79831686729232406623e+09,1.65812336958842979585e+03);
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',2,1.79831686734498858454e+09,1.47532144844205754456e+03);
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',3,1.79831686737479448318e+09,1.62038399487837864393e+03);
INSERT INTO "ratings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1,1.79831686729232406623e+09,1.34187663041157020417e+03);
INSERT INTO "ratings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',2,1.79831686734498858454e+09,1.52467855155794245543e+03);
INSERT INTO "ratings" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3',1,1.79831686737479448318e+09,1.33539128772597769057e+03);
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
INSERT INTO "results" VALUES('9z3vf5ezwnnn',0,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.79831686729232406623e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('cdytr3wcf9gn',1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.79831686734498858454e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('xxqndsgd6t5n',0,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.79831686737479448318e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('9z3vf5ezwnnn',1,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1.79831686729232406623e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('cdytr3wcf9gn',0,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1.79831686734498858454e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('xxqndsgd6t5n',1,'d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3',1.79831686737479448318e+09,2,NULL,NULL,15,'three','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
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
INSERT INTO "tables" VALUES('9z3vf5ezwnnn',1.79831686729232406623e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('cdytr3wcf9gn',1.79831686734498858454e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","seats":[{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('xxqndsgd6t5n',1.79831686737479448318e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('wcstgkcmjhmy',1.79831686744605422027e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","seats":[{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":"abandoned","terms":{"clock":{"days":3},"rated":true,"league":"r63zczkvj7tu"},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('u8xpptxvdnje',1.79831686744964766499e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","seats":[{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0},{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":3},"rated":true,"league":"r63zczkvj7tu"},"deadline":null}',0,NULL,NULL);
INSERT INTO "tables" VALUES('yfpazeg72u39',1.79831686745793628695e+09,NULL,'{"status":"waiting","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","seats":[{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"","bot":null,"holder":null,"points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":2},"rated":true,"listed":true},"deadline":null}',1,NULL,NULL);
INSERT INTO "tables" VALUES('x938ju3stcfb',1.79831686749538612359e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0},{"name":"Cy with a name of full length 32","bot":null,"holder":"d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3","points":0}],"turn":3,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"seconds":300.0,"increment":5.0},"rated":true},"deadline":300.935}',0,0.935,300.935);
CREATE TABLE unrated (table_id TEXT PRIMARY KEY, ended REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE "visitor_tables" (
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','9z3vf5ezwnnn');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','9z3vf5ezwnnn');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','cdytr3wcf9gn');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','cdytr3wcf9gn');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','u8xpptxvdnje');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','u8xpptxvdnje');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','wcstgkcmjhmy');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','wcstgkcmjhmy');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','x938ju3stcfb');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','x938ju3stcfb');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','x938ju3stcfb');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','xxqndsgd6t5n');
INSERT INTO "visitor_tables" VALUES('d7fa5254005438d230b9dd7141fc5e01eb66972920b1a07f1b6503eefb573fd3','xxqndsgd6t5n');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','yfpazeg72u39');
CREATE INDEX visitor_tables_by_table ON visitor_tables (table_id);
CREATE INDEX tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL;
CREATE INDEX tables_in_lobby ON tables (updated) WHERE is_open;
CREATE INDEX tables_on_clocks ON tables (id) WHERE clock_since NOT NULL;
CREATE INDEX devices_by_visitor ON devices (visitor);
CREATE INDEX results_by_table ON results (table_id, place);
CREATE INDEX unrated_in_order ON unrated (ended);
CREATE INDEX league_members_by_league ON league_members (league_id);
COMMIT;
PRAGMA application_id = 1399876718;
PRAGMA user_version = 7;
