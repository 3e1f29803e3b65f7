BEGIN TRANSACTION;
CREATE TABLE aliases (  -- the names that a visitor has in imported games
        visitor TEXT NOT NULL,
        likeness TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (visitor, likeness)
    ) WITHOUT ROWID;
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
INSERT INTO "devices" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','xhemb2hzay',NULL,NULL,1.79861139206430435178e+09,NULL);
INSERT INTO "devices" VALUES('4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','zeh7ypk7fc',NULL,NULL,1.79861139219068264958e+09,NULL);
INSERT INTO "devices" VALUES('50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37','01e121d312ceb39ab3f6ff504983b8135b789282f1f6ed205a7c5aec7949ad64','hyf8dvu2yb',NULL,NULL,1.79861139252964091304e+09,NULL);
INSERT INTO "devices" VALUES('f0d73f5230d40253c83ca5d1c9e7bd5dd99e07c80d11d7287cb5ea38d28ceec9','03fe85a6bf00a94207c3b2b06aec1b43111fb3e909b43eab9e515e7b1a73148e','pgfjhv522r',NULL,NULL,1.79861139216653537751e+09,NULL);
CREATE TABLE events (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        version INTEGER NOT NULL,  -- of the table; one command's events share it
        time REAL NOT NULL,
        event TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, number)  -- so a writer with an old table fails
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES('7h56vke48fcx',0,0,1798611392.5607,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nExtra nobles: yes\nDeck1: 26 35 4 38 37 27 13 5 21 28 23 40 10 2 1 22 16 11 39 12 15 31 9 18 20 29 8 6 3 33 7 14 24 36 32 25 17 19 34 30\nDeck2: 60 56 43 44 49 70 46 50 52 57 51 68 61 55 67 66 47 62 63 45 48 65 64 59 53 69 41 42 58 54\nDeck3: 86 79 90 74 80 73 71 75 89 77 88 82 85 78 87 72 81 84 76 83\nNobles: 9 4 5\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"69rg1Qaywi--YFk8THyPa45J-R1CmwZ4"},null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{}}');
INSERT INTO "events" VALUES('7h56vke48fcx',1,1,1.79861139256691527363e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"wW10VyiPMK9YGl_vgHUQOLUp2LTCK45M"}}');
INSERT INTO "events" VALUES('7h56vke48fcx',2,2,1.79861139258676409717e+09,'{"type":"Moved","move":"take WUG"}');
INSERT INTO "events" VALUES('7h56vke48fcx',3,3,1.79861139259945654864e+09,'{"type":"Moved","move":"take WUG"}');
INSERT INTO "events" VALUES('8444bbcx6nmz',0,0,1.79861139269978189464e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: Ben\nDeck1: 26 3 5 13 1 38 15 31 36 32 28 25 11 14 29 20 34 33 8 22 19 40 9 39 16 27 10 18 4 21 30 7 17 37 24 35 23 12 2 6\nDeck2: 49 65 44 64 53 61 59 48 50 47 58 63 66 45 70 68 51 46 56 55 52 60 43 57 42 54 67 69 41 62\nDeck3: 90 77 71 84 78 73 75 72 86 87 89 76 79 74 88 82 83 81 85 80\nNobles: 10 6 3\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"tIbSCB7RmeS1CHmiajZPiTExanVZv94I"},{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"Jx3UHwzbxAtk_RI1gSna71hg_ztBxGmx"}],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true,"league":"g49bx4du68rc"}}');
INSERT INTO "events" VALUES('9brrs52pxrug',0,0,1.79861139196855092043e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nSolo: easy points\nTarget: 21\nDeck1: 14 7 22 4 13 34 3 39 25 20 35 40 37 15 8 27 10 26 11 9 2 18 5 12 30 16 17 38 21 33 1 32 6 28 36 23 29 24 31 19\nDeck2: 63 47 57 49 50 51 56 61 66 45 52 41 67 62 44 70 46 55 48 43 58 64 53 59 54 68 65 60 42 69\nDeck3: 79 87 78 81 90 80 86 73 71 89 82 74 83 76 84 88 77 72 75 85\nNobles: 4 5\n","holders":[{"visitor":"4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2","key":"kimLYfXoLFmhv9Lk2zheeCPHDeT03tOO"}],"host":"4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2","members":["4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2"],"origin":"shuffle","terms":{}}');
INSERT INTO "events" VALUES('9brrs52pxrug',1,1,1.79861139204663681985e+09,'{"type":"Resigned","seat":0}');
INSERT INTO "events" VALUES('9brrs52pxrug',2,1,1.79861139204663681985e+09,'{"type":"Ended","winners":[]}');
INSERT INTO "events" VALUES('9brrs52pxrug',3,2,1.79861139228808403016e+09,'{"type":"Merged","old":"4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2","new":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"}');
INSERT INTO "events" VALUES('k7rs3p46xv46',0,0,1.79861139230614495284e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Ann\nPlayer: \"\"\nDeck1: 18 25 14 30 39 12 11 24 29 2 26 37 23 36 31 17 6 28 3 13 1 33 5 9 20 8 15 19 35 27 4 7 32 40 22 10 34 16 21 38\nDeck2: 53 69 51 67 68 61 45 48 58 41 70 55 59 49 44 46 63 54 42 65 66 47 52 50 43 57 64 60 56 62\nDeck3: 79 87 75 82 84 78 83 71 85 73 89 80 77 88 74 81 86 76 90 72\nNobles: 1 6 5\n","holders":[{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"misMF58bT_-X1xU7j3nolW-LxZ0ECAdJ"},null],"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","members":["1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('k7rs3p46xv46',1,1,1.79861139235328602791e+09,'{"type":"Sat","seat":1,"name":"Ben","holder":{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","key":"3khVTwkOhoJ8I5yDGjCegbjnETzNYy4h"}}');
INSERT INTO "events" VALUES('k7rs3p46xv46',2,2,1.79861139239672708509e+09,'{"type":"Moved","move":"take WUG","at":1.2}');
INSERT INTO "events" VALUES('k7rs3p46xv46',3,3,1.79861139243343448636e+09,'{"type":"Moved","move":"take WUG","at":1.237}');
INSERT INTO "events" VALUES('k7rs3p46xv46',4,4,1.79861139244612479206e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('k7rs3p46xv46',5,4,1.79861139244612479206e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',0,0,1.79861139246358060837e+09,'{"type":"Opened","record":"Format: splendor 1\nPlayer: Former player\nPlayer: \"\"\nDeck1: 33 8 24 3 9 5 13 4 20 2 6 31 34 7 23 21 40 27 32 11 35 1 30 36 22 38 19 37 17 25 29 26 28 39 16 12 10 14 15 18\nDeck2: 42 60 64 56 45 59 62 43 69 61 50 46 70 68 65 41 53 57 67 55 52 47 54 63 58 66 44 49 48 51\nDeck3: 85 83 89 82 78 75 84 87 86 77 76 81 79 90 88 71 73 80 74 72\nNobles: 3 10 6\n","holders":[{"visitor":"50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37","key":"cSLhoNp8_ueWJEjdlG4nroTaUslx35Af"},null],"host":"50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37","members":["50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37"],"origin":"shuffle","terms":{"clock":{"days":3},"rated":true}}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',1,1,1.79861139246860861776e+09,'{"type":"Sat","seat":1,"name":"Ann","holder":{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","key":"NxAbWXjUatFJHrk5EG4Nf-nCgJ3cNyBR"}}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',2,2,1.79861139248509955407e+09,'{"type":"Moved","move":"take WUG","at":1.289}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',3,3,1.79861139250120830534e+09,'{"type":"Moved","move":"take WUG","at":1.305}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',4,4,1.79861139251278424259e+09,'{"type":"Resigned","seat":1}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',5,4,1.79861139251278424259e+09,'{"type":"Ended","winners":[0]}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',6,5,1.79861139254136538504e+09,'{"type":"Unlisted","visitor":"50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37"}');
INSERT INTO "events" VALUES('ma9vjnd67ny7',7,5,1.79861139254136538504e+09,'{"type":"HostChanged","host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015"}');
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
INSERT INTO "keys" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','recovery','65c97f624a839fa8e458dd9d16bf9b3a0d53fbfc6231bd2f2120529a743187a9',NULL);
INSERT INTO "keys" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','recovery','eaaec5915c21738cc6df825188bec279e6cddc436ee64b8f93934186fa4df0ef',NULL);
CREATE TABLE league_members (  -- entrants and organisers
        visitor TEXT NOT NULL,
        league_id TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
        PRIMARY KEY (visitor, league_id)
    ) WITHOUT ROWID;
INSERT INTO "league_members" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','g49bx4du68rc');
INSERT INTO "league_members" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','g49bx4du68rc');
CREATE TABLE leagues (id TEXT PRIMARY KEY, created REAL NOT NULL, league TEXT NOT NULL);
INSERT INTO "leagues" VALUES('g49bx4du68rc',1.79861139262599730491e+09,'{"id":"g49bx4du68rc","name":"Mondays","organiser":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","system":"round robin","wanted_rounds":null,"target":15,"terms":{"clock":{"days":3},"rated":true,"league":"g49bx4du68rc"},"entrants":[{"visitor":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","withdrawn":false},{"visitor":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","withdrawn":false}],"rounds":[[{"first":1,"second":0,"table":"8444bbcx6nmz","outcome":null,"is_played":false}]]}');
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
CREATE TABLE players (  -- those who have a name
        visitor TEXT PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,  -- public
        name TEXT NOT NULL,
        likeness TEXT NOT NULL  -- shared by names that look alike
    ) WITHOUT ROWID;
INSERT INTO "players" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','22t2gnx7u2','Ann','ann');
INSERT INTO "players" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','vgrerrw86e','Ben','ben');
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
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1,1.79861139244612479206e+09,1.58617841852333936003e+03);
INSERT INTO "ratings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',2,1.79861139251278424259e+09,1.50595104966746225726e+03);
INSERT INTO "ratings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1,1.79861139244612479206e+09,1.41382158147666063996e+03);
INSERT INTO "ratings" VALUES('50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37',1,1.79861139251278424259e+09,1.62016080542488748509e+03);
CREATE TABLE removed_devices (
        id TEXT PRIMARY KEY,  -- the public id that the device was given on its removal
        device TEXT NOT NULL,
        visitor TEXT  -- whose it was, if that is known
    ) WITHOUT ROWID;
INSERT INTO "removed_devices" VALUES('hyf8dvu2yb','50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37','50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37');
INSERT INTO "removed_devices" VALUES('pgfjhv522r','f0d73f5230d40253c83ca5d1c9e7bd5dd99e07c80d11d7287cb5ea38d28ceec9','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015');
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
INSERT INTO "results" VALUES('9brrs52pxrug',0,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1,1.79861139204663681985e+09,1,'{"solo": "easy", "goal": "points", "target": 21, "takes": "three", "extra_nobles": false}','shuffle',0,NULL,0,0,0,'resigned','[]',NULL);
INSERT INTO "results" VALUES('k7rs3p46xv46',0,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',2,1.79861139244612479206e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false}','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
INSERT INTO "results" VALUES('ma9vjnd67ny7',1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',3,1.79861139251278424259e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false}','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('k7rs3p46xv46',1,'284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',2,1.79861139244612479206e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false}','shuffle',0,NULL,0,0,2,'resigned','[null]',2);
INSERT INTO "results" VALUES('ma9vjnd67ny7',0,'50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37',3,1.79861139251278424259e+09,2,'{"solo": null, "goal": null, "target": 15, "takes": "three", "extra_nobles": false}','shuffle',0,NULL,1,0,2,NULL,'[null]',1);
CREATE TABLE retired (  -- in order; a restore applies those that the backup lacks
        visitor TEXT NOT NULL UNIQUE,
        successor TEXT,  -- the player whom they joined, or null if they were erased
        is_pending INTEGER NOT NULL  -- whether their games have yet to follow
    );
INSERT INTO "retired" VALUES('f0d73f5230d40253c83ca5d1c9e7bd5dd99e07c80d11d7287cb5ea38d28ceec9','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',0);
INSERT INTO "retired" VALUES('4a77c6644ec2dc8b864f8a3b6378d6f5ea05ea05fc87864ae6bebde7fb56f7f2','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',0);
INSERT INTO "retired" VALUES('50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37',NULL,0);
CREATE TABLE seen_deals (
        number INTEGER PRIMARY KEY,  -- in order of arrival, so that the oldest can go
        visitor TEXT NOT NULL,
        deal BLOB NOT NULL,
        first_table TEXT NOT NULL,
        UNIQUE (visitor, deal)
    );
INSERT INTO "seen_deals" VALUES(1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',X'928988433CCBE55CFEA3279BB99810A3','9brrs52pxrug');
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('id','8f66e973786db3f7d41c4aa4fd800b8c');
INSERT INTO "settings" VALUES('uptime',1.766);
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
INSERT INTO "standings" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015',1.50595104966746225726e+03,2.18778512942797590304e+02,2,1,1.72780097251036949051e+02,1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015 50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37',1,-8.49615510839069429469e+02);
INSERT INTO "standings" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1.41382158147666063996e+03,217.80482725228,1,0,1.95502205113308434644e+02,1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015 284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770',1,-7.60407099719820621418e+02);
INSERT INTO "standings" VALUES('50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37',1.62016080542488748509e+03,2.14573778184485803427e+02,1,1,2.01697105653417793299e+02,1,'1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015 50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37',1,-9.76439470871430103236e+02);
CREATE TABLE studies (
        id TEXT PRIMARY KEY,  -- whoever knows it may read the study
        visitor TEXT NOT NULL,
        name TEXT NOT NULL,
        version INTEGER NOT NULL,  -- it grows with each change of the record
        updated REAL NOT NULL,
        record TEXT NOT NULL
    );
INSERT INTO "studies" VALUES('7qapb5fm3sb2gxv9','1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','Дебют',1,1.79861936067009568207e+09,'Format: splendor 2
Player: Ann
Player: Ben
Deck1: 22 27 28 23 32 34 30 15 18 38 3 26 9 13 16 1 11 25 31 4 20 29 24 40 6 36 5 7 33 14 12 2 39 19 37 35 21 17 10 8
Deck2: 49 67 46 44 53 60 51 68 61 66 50 54 52 48 45 47 59 65 41 62 56 64 57 63 43 69 70 58 55 42
Deck3: 86 71 90 84 75 76 82 80 74 88 87 77 72 89 73 83 79 81 85 78
Nobles: 10 1 9

# An opening from the club night.
#
# Гра з клубу; 俱乐部的对局.
1. take WUG?    # Too slow.
  (1. reserve 84! 2. take KK (2. take RR) 3. take WUG)    # Ann has gold (and # is no problem here).
    #   1. take RR is only text.
  (1. take GG)
2. take KK
3. take WRK
4. reserve deck2?!
  (4. reserve 27)
5. buy 27
');
CREATE TABLE "tables" (
        id TEXT PRIMARY KEY,
        updated REAL NOT NULL,
        bot_to_move TEXT,
        summary TEXT NOT NULL  -- JSON; it follows from the events
    , is_open INTEGER NOT NULL DEFAULT 0, clock_since REAL, deadline REAL, fingerprint BLOB);
INSERT INTO "tables" VALUES('9brrs52pxrug',1.79861139204663681985e+09,NULL,'{"status":"over","kind":"solo","origin":"shuffle","rules":{"solo":"easy","goal":"points","target":21,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0,"left":"resigned"}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":"resignation","terms":{},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('k7rs3p46xv46',1.79861139244612479206e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('ma9vjnd67ny7',1.79861139251278424259e+09,NULL,'{"status":"over","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Former player","bot":null,"holder":"50fecaa8ba134648219a91db0a1156e255428125494b36d428ce44b806edfc37","points":0},{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0,"left":"resigned"}],"turn":2,"winners":[0],"assisted":[],"day":null,"termination":"resignation","terms":{"clock":{"days":3},"rated":true},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('7h56vke48fcx',1.79861139259945654864e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":true},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0}],"turn":2,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('8444bbcx6nmz',1.79861139269978189464e+09,NULL,'{"status":"playing","kind":"link","origin":"shuffle","rules":{"solo":null,"goal":null,"target":15,"takes":"three","extra_nobles":false},"host":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","seats":[{"name":"Ann","bot":null,"holder":"1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015","points":0},{"name":"Ben","bot":null,"holder":"284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770","points":0}],"turn":0,"winners":[],"assisted":[],"day":null,"termination":null,"terms":{"clock":{"days":3},"rated":true,"league":"g49bx4du68rc"},"deadline":null,"declined_by":[],"imported":false}',0,NULL,NULL,NULL);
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
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','7h56vke48fcx');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','7h56vke48fcx');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','8444bbcx6nmz');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','8444bbcx6nmz');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','9brrs52pxrug');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','k7rs3p46xv46');
INSERT INTO "visitor_tables" VALUES('284974d8ba5e64f325b10cb797cd822320b3daa216aa5d03ca03c127a28f8770','k7rs3p46xv46');
INSERT INTO "visitor_tables" VALUES('1a6a782292454c6fe6e7acfdea3072acda57ad75bdc6dc9f310050ee3bbfb015','ma9vjnd67ny7');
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
COMMIT;
PRAGMA application_id = 1399876718;
PRAGMA user_version = 12;
