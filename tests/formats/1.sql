-- A format 1 campaign that uses every feature.
PRAGMA application_id = 1347570777;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES journal,
    in_table TEXT NOT NULL,
    row INTEGER NOT NULL,
    before TEXT,
    after TEXT
);
INSERT INTO "changes" VALUES(1,1,'characters',1,NULL,'{"id":1,"name":"Mira","key":"mira","hero":true,"diplomacy":5,"bluff":3,"mighty":2,"deft":4,"smart":3,"skills":["Lore"],"advantage":["deft"],"conviction":5,"full_conviction":5,"fate":4,"full_fate":4,"met":true}');
INSERT INTO "changes" VALUES(2,2,'characters',2,NULL,'{"id":2,"name":"Zoë 李","key":"zoë 李","hero":true,"charisma":1,"mighty":5,"deft":2,"smart":2,"disadvantage":["smart"],"met":true}');
INSERT INTO "changes" VALUES(3,3,'characters',3,NULL,'{"id":3,"name":"Voss","key":"voss","level":4,"wisdom":1,"diplomacy":4,"sense_motive":5,"mighty":3,"deft":4,"smart":2,"note":"Owes \"the Guild\"\n100%","met":true}');
INSERT INTO "changes" VALUES(4,4,'characters',4,NULL,'{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"}}');
INSERT INTO "changes" VALUES(5,4,'characters',5,NULL,'{"id":5,"name":"Rook (2)","key":"rook (2)","level":2,"wisdom":0,"charisma":-1,"source":{"format":"spreadsheet","name":"Rook","id":"8","file":"cast.csv"}}');
INSERT INTO "changes" VALUES(6,4,'characters',6,NULL,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"}}');
INSERT INTO "changes" VALUES(7,5,'characters',7,NULL,'{"id":7,"name":"Snik","key":"snik","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"met":true}');
INSERT INTO "changes" VALUES(8,6,'characters',7,'{"id":7,"name":"Snik","key":"snik","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"met":true}','{"id":7,"name":"Old Snik","key":"old snik","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"met":true}');
INSERT INTO "changes" VALUES(9,7,'characters',7,'{"id":7,"name":"Old Snik","key":"old snik","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"met":true}','{"id":7,"name":"Old Snik","key":"old snik","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"met":true,"removed":true}');
INSERT INTO "changes" VALUES(10,8,'settings',1,'{"id":1,"title":"Every Feature"}','{"id":1,"title":"Every Feature","house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}');
INSERT INTO "changes" VALUES(11,9,'characters',6,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"}}','{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true}');
INSERT INTO "changes" VALUES(12,9,'groups',1,NULL,'{"id":1,"name":"Watch","key":"watch","members":[3,6],"decides":"led","leader":3}');
INSERT INTO "changes" VALUES(13,10,'characters',4,'{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"}}','{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"},"met":true}');
INSERT INTO "changes" VALUES(14,10,'characters',5,'{"id":5,"name":"Rook (2)","key":"rook (2)","level":2,"wisdom":0,"charisma":-1,"source":{"format":"spreadsheet","name":"Rook","id":"8","file":"cast.csv"}}','{"id":5,"name":"Rook (2)","key":"rook (2)","level":2,"wisdom":0,"charisma":-1,"source":{"format":"spreadsheet","name":"Rook","id":"8","file":"cast.csv"},"met":true}');
INSERT INTO "changes" VALUES(15,10,'groups',2,NULL,'{"id":2,"name":"Rooks","key":"rooks","members":[4,5],"decides":"alone"}');
INSERT INTO "changes" VALUES(16,11,'groups',3,NULL,'{"id":3,"name":"Gone","key":"gone","members":[3,4],"decides":"consensus"}');
INSERT INTO "changes" VALUES(17,12,'groups',3,'{"id":3,"name":"Gone","key":"gone","members":[3,4],"decides":"consensus"}',NULL);
INSERT INTO "changes" VALUES(18,13,'standings',1,NULL,'{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"enemy","successes":3,"failures":1,"last":true},"inclination":-2,"reason":"spared him"}');
INSERT INTO "changes" VALUES(19,14,'characters',3,'{"id":3,"name":"Voss","key":"voss","level":4,"wisdom":1,"diplomacy":4,"sense_motive":5,"mighty":3,"deft":4,"smart":2,"note":"Owes \"the Guild\"\n100%","met":true}','{"id":3,"name":"Voss","key":"voss","level":4,"wisdom":1,"diplomacy":4,"sense_motive":5,"mighty":3,"deft":4,"smart":2,"note":"Owes \"the Guild\"\n100%","met":true,"known":true}');
INSERT INTO "changes" VALUES(20,14,'characters',6,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true}','{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true}');
INSERT INTO "changes" VALUES(21,15,'standings',1,'{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"enemy","successes":3,"failures":1,"last":true},"inclination":-2,"reason":"spared him"}','{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"enemy","successes":3,"failures":1,"last":true},"inclination":-2,"reason":"spared him","shown":true}');
INSERT INTO "changes" VALUES(22,16,'standings',2,NULL,'{"id":2,"npc":6,"hero":1,"shown":true,"shown_as":"intimate"}');
INSERT INTO "changes" VALUES(23,16,'standings',3,NULL,'{"id":3,"npc":6,"hero":2,"shown":true,"shown_as":"intimate"}');
INSERT INTO "changes" VALUES(24,17,'proposals',1,NULL,'{"id":1,"npc":3,"key":"toll","topic":"toll","scene":1}');
INSERT INTO "changes" VALUES(25,17,'sightings',1,NULL,'{"id":1,"what":"Bargain","hero":1,"npcs":[3],"scene":1,"stakes":"Difficulty 19, chance 19.1% (about 1 in 5)"}');
INSERT INTO "changes" VALUES(26,17,'offers',1,NULL,'{"id":1,"hero":1,"npcs":[3],"deal":"favorable","sighting":1,"topic":"toll"}');
INSERT INTO "changes" VALUES(27,17,'sightings',1,'{"id":1,"what":"Bargain","hero":1,"npcs":[3],"scene":1,"stakes":"Difficulty 19, chance 19.1% (about 1 in 5)"}','{"id":1,"what":"Bargain","hero":1,"npcs":[3],"scene":1,"dice":"Bluff 23 = 20 on the d20 + 3 Bluff; Zoë 李 aids with 16; 14 = 9 on the d20 + 5 Diplomacy","outcome":"refused","stakes":"Difficulty 19, chance 19.1% (about 1 in 5)"}');
INSERT INTO "changes" VALUES(28,18,'offers',1,'{"id":1,"hero":1,"npcs":[3],"deal":"favorable","sighting":1,"topic":"toll"}','{"id":1,"hero":1,"npcs":[3],"deal":"favorable","sighting":1,"topic":"toll","terms":"double","made":true}');
INSERT INTO "changes" VALUES(29,18,'sightings',1,'{"id":1,"what":"Bargain","hero":1,"npcs":[3],"scene":1,"dice":"Bluff 23 = 20 on the d20 + 3 Bluff; Zoë 李 aids with 16; 14 = 9 on the d20 + 5 Diplomacy","outcome":"refused","stakes":"Difficulty 19, chance 19.1% (about 1 in 5)"}','{"id":1,"what":"Bargain","hero":1,"npcs":[3],"scene":1,"dice":"Bluff 23 = 20 on the d20 + 3 Bluff; Zoë 李 aids with 16; 14 = 9 on the d20 + 5 Diplomacy","outcome":"counter-offer","stakes":"Difficulty 19, chance 19.1% (about 1 in 5)","announced":true}');
INSERT INTO "changes" VALUES(30,19,'proposals',2,NULL,'{"id":2,"npc":4,"key":"map","topic":"map","scene":1}');
INSERT INTO "changes" VALUES(31,19,'proposals',3,NULL,'{"id":3,"npc":5,"key":"map","topic":"map","scene":1}');
INSERT INTO "changes" VALUES(32,19,'sightings',2,NULL,'{"id":2,"what":"Bargain","hero":2,"npcs":[4],"scene":1,"stakes":"Difficulty 17, chance 20% (1 in 5)"}');
INSERT INTO "changes" VALUES(33,19,'characters',4,'{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"},"met":true}','{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"},"met":true,"talks_closed":true}');
INSERT INTO "changes" VALUES(34,19,'standings',4,NULL,'{"id":4,"npc":4,"hero":2}');
INSERT INTO "changes" VALUES(35,19,'sightings',2,'{"id":2,"what":"Bargain","hero":2,"npcs":[4],"scene":1,"stakes":"Difficulty 17, chance 20% (1 in 5)"}','{"id":2,"what":"Bargain","hero":2,"npcs":[4],"scene":1,"dice":"2 = 1 on the d20 + 1 Diplomacy","outcome":"talks are over","stakes":"Difficulty 17, chance 20% (1 in 5)"}');
INSERT INTO "changes" VALUES(36,19,'sightings',3,NULL,'{"id":3,"what":"Bargain","hero":2,"npcs":[5],"scene":1,"stakes":"Difficulty 13, chance 40% (2 in 5)"}');
INSERT INTO "changes" VALUES(37,19,'standings',5,NULL,'{"id":5,"npc":5,"hero":2}');
INSERT INTO "changes" VALUES(38,19,'sightings',3,'{"id":3,"what":"Bargain","hero":2,"npcs":[5],"scene":1,"stakes":"Difficulty 13, chance 40% (2 in 5)"}','{"id":3,"what":"Bargain","hero":2,"npcs":[5],"scene":1,"dice":"21 = 20 on the d20 + 1 Diplomacy","outcome":"accepted","stakes":"Difficulty 13, chance 40% (2 in 5)"}');
INSERT INTO "changes" VALUES(39,20,'characters',2,'{"id":2,"name":"Zoë 李","key":"zoë 李","hero":true,"charisma":1,"mighty":5,"deft":2,"smart":2,"disadvantage":["smart"],"met":true}','{"id":2,"name":"Zoë 李","key":"zoë 李","hero":true,"charisma":1,"mighty":5,"deft":2,"smart":2,"disadvantage":["smart"],"conviction":2,"met":true}');
INSERT INTO "changes" VALUES(40,20,'characters',4,'{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"},"met":true,"talks_closed":true}','{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"},"met":true}');
INSERT INTO "changes" VALUES(41,20,'offers',2,NULL,'{"id":2,"hero":2,"npcs":[4],"deal":"favorable","sighting":2,"topic":"map"}');
INSERT INTO "changes" VALUES(42,20,'sightings',2,'{"id":2,"what":"Bargain","hero":2,"npcs":[4],"scene":1,"dice":"2 = 1 on the d20 + 1 Diplomacy","outcome":"talks are over","stakes":"Difficulty 17, chance 20% (1 in 5)"}','{"id":2,"what":"Bargain","hero":2,"npcs":[4],"scene":1,"dice":"Conviction: rolled 1, then 1; 12 = 1 on the reroll + 10 for a low reroll + 1 Diplomacy","outcome":"refused","stakes":"Difficulty 17, chance 20% (1 in 5)"}');
INSERT INTO "changes" VALUES(43,21,'proposals',2,'{"id":2,"npc":4,"key":"map","topic":"map","scene":1}',NULL);
INSERT INTO "changes" VALUES(44,22,'proposals',4,NULL,'{"id":4,"npc":3,"key":"gate","topic":"gate","scene":1}');
INSERT INTO "changes" VALUES(45,22,'proposals',5,NULL,'{"id":5,"npc":6,"key":"gate","topic":"gate","scene":1}');
INSERT INTO "changes" VALUES(46,22,'sightings',4,NULL,'{"id":4,"what":"Bargain","hero":2,"npcs":[3,6],"scene":1,"stakes":"Difficulty 16, chance 25% (1 in 4)"}');
INSERT INTO "changes" VALUES(47,22,'characters',3,'{"id":3,"name":"Voss","key":"voss","level":4,"wisdom":1,"diplomacy":4,"sense_motive":5,"mighty":3,"deft":4,"smart":2,"note":"Owes \"the Guild\"\n100%","met":true,"known":true}','{"id":3,"name":"Voss","key":"voss","level":4,"wisdom":1,"diplomacy":4,"sense_motive":5,"mighty":3,"deft":4,"smart":2,"note":"Owes \"the Guild\"\n100%","met":true,"known":true,"talks_closed":true}');
INSERT INTO "changes" VALUES(48,22,'standings',6,NULL,'{"id":6,"npc":3,"hero":2}');
INSERT INTO "changes" VALUES(49,22,'characters',6,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true}','{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true,"talks_closed":true}');
INSERT INTO "changes" VALUES(50,22,'sightings',4,'{"id":4,"what":"Bargain","hero":2,"npcs":[3,6],"scene":1,"stakes":"Difficulty 16, chance 25% (1 in 4)"}','{"id":4,"what":"Bargain","hero":2,"npcs":[3,6],"scene":1,"dice":"1 = 1 called out","outcome":"talks are over","stakes":"Difficulty 16, chance 25% (1 in 4)"}');
INSERT INTO "changes" VALUES(51,23,'standings',3,'{"id":3,"npc":6,"hero":2,"shown":true,"shown_as":"intimate"}','{"id":3,"npc":6,"hero":2,"friendship":{"relationship":"enemy","successes":0,"failures":0,"last":null},"shown":true,"shown_as":"intimate"}');
INSERT INTO "changes" VALUES(52,24,'characters',6,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true,"talks_closed":true}','{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true}');
INSERT INTO "changes" VALUES(53,25,'sightings',5,NULL,'{"id":5,"what":"Negotiation","hero":1,"npcs":[3,6],"scene":1}');
INSERT INTO "changes" VALUES(54,25,'sightings',5,'{"id":5,"what":"Negotiation","hero":1,"npcs":[3,6],"scene":1}','{"id":5,"what":"Negotiation","hero":1,"npcs":[3,6],"scene":1,"dice":"14 = 9 on the d20 + 5 Diplomacy","outcome":"prevails"}');
INSERT INTO "changes" VALUES(55,26,'sightings',5,'{"id":5,"what":"Negotiation","hero":1,"npcs":[3,6],"scene":1,"dice":"14 = 9 on the d20 + 5 Diplomacy","outcome":"prevails"}','{"id":5,"what":"Negotiation","hero":1,"npcs":[3,6],"scene":1,"dice":"14 = 9 on the d20 + 5 Diplomacy","outcome":"prevails","announced":true}');
INSERT INTO "changes" VALUES(56,27,'settings',1,'{"id":1,"title":"Every Feature","house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}','{"id":1,"title":"Every Feature","now":{"scene":2,"seconds":0},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}');
INSERT INTO "changes" VALUES(57,28,'proposals',6,NULL,'{"id":6,"npc":4,"key":"","topic":"","scene":2,"fight":2}');
INSERT INTO "changes" VALUES(58,28,'sightings',6,NULL,'{"id":6,"what":"Plea in combat","hero":1,"npcs":[4],"scene":2,"stakes":"Difficulty 27, chance 35% (7 in 20)"}');
INSERT INTO "changes" VALUES(59,28,'standings',7,NULL,'{"id":7,"npc":4,"hero":1,"fought":2,"stance":"indifferent"}');
INSERT INTO "changes" VALUES(60,28,'sightings',6,'{"id":6,"what":"Plea in combat","hero":1,"npcs":[4],"scene":2,"stakes":"Difficulty 27, chance 35% (7 in 20)"}','{"id":6,"what":"Plea in combat","hero":1,"npcs":[4],"scene":2,"dice":"25 = 20 on the d20 + 5 Diplomacy","outcome":"accepted","stakes":"Difficulty 27, chance 35% (7 in 20)"}');
INSERT INTO "changes" VALUES(61,29,'proposals',7,NULL,'{"id":7,"npc":5,"key":"","topic":"","scene":2,"fight":2}');
INSERT INTO "changes" VALUES(62,29,'sightings',7,NULL,'{"id":7,"what":"Plea in combat","hero":2,"npcs":[5],"scene":2,"stakes":"Difficulty 28, chance 0% (never)"}');
INSERT INTO "changes" VALUES(63,29,'characters',5,'{"id":5,"name":"Rook (2)","key":"rook (2)","level":2,"wisdom":0,"charisma":-1,"source":{"format":"spreadsheet","name":"Rook","id":"8","file":"cast.csv"},"met":true}','{"id":5,"name":"Rook (2)","key":"rook (2)","level":2,"wisdom":0,"charisma":-1,"source":{"format":"spreadsheet","name":"Rook","id":"8","file":"cast.csv"},"met":true,"talks_closed":true,"closed_in_fight":2}');
INSERT INTO "changes" VALUES(64,29,'standings',5,'{"id":5,"npc":5,"hero":2}','{"id":5,"npc":5,"hero":2,"fought":2}');
INSERT INTO "changes" VALUES(65,29,'sightings',7,'{"id":7,"what":"Plea in combat","hero":2,"npcs":[5],"scene":2,"stakes":"Difficulty 28, chance 0% (never)"}','{"id":7,"what":"Plea in combat","hero":2,"npcs":[5],"scene":2,"dice":"0 = 0 called out","outcome":"talks are over","stakes":"Difficulty 28, chance 0% (never)"}');
INSERT INTO "changes" VALUES(66,30,'proposals',8,NULL,'{"id":8,"npc":6,"key":"","topic":"","scene":2,"fight":2}');
INSERT INTO "changes" VALUES(67,30,'sightings',8,NULL,'{"id":8,"what":"Plea in combat","hero":1,"npcs":[6],"scene":2,"stakes":"Difficulty 28, chance 0% (never)"}');
INSERT INTO "changes" VALUES(68,30,'standings',2,'{"id":2,"npc":6,"hero":1,"shown":true,"shown_as":"intimate"}','{"id":2,"npc":6,"hero":1,"fought":2,"shown":true,"shown_as":"intimate"}');
INSERT INTO "changes" VALUES(69,30,'offers',3,NULL,'{"id":3,"hero":1,"npcs":[6],"deal":"favorable","sighting":8,"combat":true}');
INSERT INTO "changes" VALUES(70,30,'sightings',8,'{"id":8,"what":"Plea in combat","hero":1,"npcs":[6],"scene":2,"stakes":"Difficulty 28, chance 0% (never)"}','{"id":8,"what":"Plea in combat","hero":1,"npcs":[6],"scene":2,"dice":"26 = 26 called out","outcome":"refused","stakes":"Difficulty 28, chance 0% (never)"}');
INSERT INTO "changes" VALUES(71,31,'clocks',1,NULL,'{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"goal":"ships","running":true}');
INSERT INTO "changes" VALUES(72,32,'clocks',1,'{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"goal":"ships","running":true}','{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"goal":"ships","running":true,"shown":"full"}');
INSERT INTO "changes" VALUES(73,33,'clocks',1,'{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"goal":"ships","running":true,"shown":"full"}','{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"goal":"ships","running":true,"shown":"full","held":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false}}');
INSERT INTO "changes" VALUES(74,33,'sightings',9,NULL,'{"id":9,"what":"Social Combat","hero":1,"npcs":[3],"scene":2,"stakes":"Defense 11, chance 75% (3 in 4)"}');
INSERT INTO "changes" VALUES(75,33,'clocks',1,'{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"goal":"ships","running":true,"shown":"full","held":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false}}','{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":1,"limit":9,"last_try":{"scene":2,"seconds":0},"abandoned":false},"goal":"ships","running":true,"shown":"full","held":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false}}');
INSERT INTO "changes" VALUES(76,33,'sightings',9,'{"id":9,"what":"Social Combat","hero":1,"npcs":[3],"scene":2,"stakes":"Defense 11, chance 75% (3 in 4)"}','{"id":9,"what":"Social Combat","hero":1,"npcs":[3],"scene":2,"dice":"Dice: 2 and 1 with advantage, keeping 2; 8 = 2 on the d6 + 4 Deft + 2 Lore","outcome":"failure","stakes":"Defense 11, chance 75% (3 in 4)","clock":1}');
INSERT INTO "changes" VALUES(77,34,'characters',1,'{"id":1,"name":"Mira","key":"mira","hero":true,"diplomacy":5,"bluff":3,"mighty":2,"deft":4,"smart":3,"skills":["Lore"],"advantage":["deft"],"conviction":5,"full_conviction":5,"fate":4,"full_fate":4,"met":true}','{"id":1,"name":"Mira","key":"mira","hero":true,"diplomacy":5,"bluff":3,"mighty":2,"deft":4,"smart":3,"skills":["Lore"],"advantage":["deft"],"conviction":5,"full_conviction":5,"full_fate":4,"met":true}');
INSERT INTO "changes" VALUES(78,34,'clocks',1,'{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":1,"limit":9,"last_try":{"scene":2,"seconds":0},"abandoned":false},"goal":"ships","running":true,"shown":"full","held":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false}}','{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":1,"window":{"count":1,"unit":"week"},"tries":1,"limit":9,"last_try":{"scene":2,"seconds":0},"abandoned":false},"goal":"ships","running":true,"shown":"full","held":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false}}');
INSERT INTO "changes" VALUES(79,34,'sightings',9,'{"id":9,"what":"Social Combat","hero":1,"npcs":[3],"scene":2,"dice":"Dice: 2 and 1 with advantage, keeping 2; 8 = 2 on the d6 + 4 Deft + 2 Lore","outcome":"failure","stakes":"Defense 11, chance 75% (3 in 4)","clock":1}','{"id":9,"what":"Social Combat","hero":1,"npcs":[3],"scene":2,"dice":"Dice: 2 and 1 with advantage, keeping 2; Fate: 6, exploding into 2; 16 = 2 on the d6 + 4 Deft + 2 Lore + 8 from fate","outcome":"critical success","stakes":"Defense 11, chance 75% (3 in 4)","clock":1}');
INSERT INTO "changes" VALUES(80,35,'clocks',2,NULL,'{"id":2,"hero":2,"npc":6,"defense":5,"clock":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true}');
INSERT INTO "changes" VALUES(81,36,'clocks',2,'{"id":2,"hero":2,"npc":6,"defense":5,"clock":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true}','{"id":2,"hero":2,"npc":6,"defense":5,"clock":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true,"held":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false}}');
INSERT INTO "changes" VALUES(82,36,'sightings',10,NULL,'{"id":10,"what":"Social Combat","hero":2,"npcs":[6],"scene":2,"stakes":"Defense 5"}');
INSERT INTO "changes" VALUES(83,36,'clocks',2,'{"id":2,"hero":2,"npc":6,"defense":5,"clock":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true,"held":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false}}','{"id":2,"hero":2,"npc":6,"defense":5,"clock":{"size":1,"progress":1,"window":{"count":1,"unit":"scene"},"tries":1,"limit":null,"last_try":{"scene":2,"seconds":0},"abandoned":false},"held":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false}}');
INSERT INTO "changes" VALUES(84,36,'sightings',10,'{"id":10,"what":"Social Combat","hero":2,"npcs":[6],"scene":2,"stakes":"Defense 5"}','{"id":10,"what":"Social Combat","hero":2,"npcs":[6],"scene":2,"outcome":"success","stakes":"Defense 5","clock":2}');
INSERT INTO "changes" VALUES(85,37,'clocks',3,NULL,'{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true}');
INSERT INTO "changes" VALUES(86,38,'clocks',3,'{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true}','{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":2,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true}');
INSERT INTO "changes" VALUES(87,39,'clocks',3,'{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":2,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true}','{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":2,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true,"shown":"name"}');
INSERT INTO "changes" VALUES(88,40,'clocks',3,'{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":2,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"running":true,"shown":"name"}','{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":2,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":true},"shown":"name"}');
INSERT INTO "changes" VALUES(89,41,'settings',1,'{"id":1,"title":"Every Feature","now":{"scene":2,"seconds":0},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}','{"id":1,"title":"Every Feature","now":{"scene":3,"seconds":172800},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}');
INSERT INTO "changes" VALUES(90,42,'standings',1,'{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"enemy","successes":3,"failures":1,"last":true},"inclination":-2,"reason":"spared him","shown":true}','{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"enemy","successes":3,"failures":1,"last":true},"inclination":-2,"reason":"spared him","tried":3,"shown":true,"held":"enemy"}');
INSERT INTO "changes" VALUES(91,42,'sightings',11,NULL,'{"id":11,"what":"Befriending","hero":1,"npcs":[3],"scene":3,"stakes":"Difficulty 22, chance 38.2% (about 3 in 8)"}');
INSERT INTO "changes" VALUES(92,42,'standings',1,'{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"enemy","successes":3,"failures":1,"last":true},"inclination":-2,"reason":"spared him","tried":3,"shown":true,"held":"enemy"}','{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"indifferent","successes":0,"failures":0,"last":true},"inclination":-2,"reason":"spared him","tried":3,"shown":true,"held":"enemy"}');
INSERT INTO "changes" VALUES(93,42,'sightings',11,'{"id":11,"what":"Befriending","hero":1,"npcs":[3],"scene":3,"stakes":"Difficulty 22, chance 38.2% (about 3 in 8)"}','{"id":11,"what":"Befriending","hero":1,"npcs":[3],"scene":3,"dice":"Bluff 23 = 20 on the d20 + 3 Bluff; 15 = 10 taken + 5 Diplomacy","outcome":"goes well","stakes":"Difficulty 22, chance 38.2% (about 3 in 8)"}');
INSERT INTO "changes" VALUES(94,42,'settings',1,'{"id":1,"title":"Every Feature","now":{"scene":3,"seconds":172800},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}','{"id":1,"title":"Every Feature","now":{"scene":4,"seconds":180000},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}');
INSERT INTO "changes" VALUES(95,43,'characters',2,'{"id":2,"name":"Zoë 李","key":"zoë 李","hero":true,"charisma":1,"mighty":5,"deft":2,"smart":2,"disadvantage":["smart"],"conviction":2,"met":true}','{"id":2,"name":"Zoë 李","key":"zoë 李","hero":true,"charisma":1,"mighty":5,"deft":2,"smart":2,"disadvantage":["smart"],"conviction":2,"full_conviction":2,"met":true}');
INSERT INTO "changes" VALUES(96,46,'settings',1,'{"id":1,"title":"Every Feature","now":{"scene":4,"seconds":180000},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":false}}','{"id":1,"title":"Every Feature","now":{"scene":4,"seconds":180000},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":true}}');
INSERT INTO "changes" VALUES(97,47,'settings',1,'{"id":1,"title":"Every Feature","now":{"scene":4,"seconds":180000},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":true}}','{"id":1,"title":"Every Feature","now":{"scene":4,"seconds":180000},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":true},"open_table":true,"auto_announce":true}');
INSERT INTO "changes" VALUES(98,48,'characters',6,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true}','{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":2,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true}');
CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    key TEXT AS (json_extract(body, '$.key')) STORED,
    hero INTEGER AS (json_extract(body, '$.hero') IS 1) STORED,
    met INTEGER AS (json_extract(body, '$.met') IS 1) STORED,
    known INTEGER AS (json_extract(body, '$.known') IS 1) STORED,
    removed INTEGER AS (json_extract(body, '$.removed') IS 1) STORED,
    body TEXT NOT NULL
);
INSERT INTO "characters" VALUES(1,'{"id":1,"name":"Mira","key":"mira","hero":true,"diplomacy":5,"bluff":3,"mighty":2,"deft":4,"smart":3,"skills":["Lore"],"advantage":["deft"],"conviction":5,"full_conviction":5,"full_fate":4,"met":true}');
INSERT INTO "characters" VALUES(2,'{"id":2,"name":"Zoë 李","key":"zoë 李","hero":true,"charisma":1,"mighty":5,"deft":2,"smart":2,"disadvantage":["smart"],"conviction":2,"full_conviction":2,"met":true}');
INSERT INTO "characters" VALUES(3,'{"id":3,"name":"Voss","key":"voss","level":4,"wisdom":1,"diplomacy":4,"sense_motive":5,"mighty":3,"deft":4,"smart":2,"note":"Owes \"the Guild\"\n100%","met":true,"known":true,"talks_closed":true}');
INSERT INTO "characters" VALUES(4,'{"id":4,"name":"Rook","key":"rook","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"source":{"format":"spreadsheet","name":"Rook","id":"7","file":"cast.csv"},"met":true}');
INSERT INTO "characters" VALUES(5,'{"id":5,"name":"Rook (2)","key":"rook (2)","level":2,"wisdom":0,"charisma":-1,"source":{"format":"spreadsheet","name":"Rook","id":"8","file":"cast.csv"},"met":true,"talks_closed":true,"closed_in_fight":2}');
INSERT INTO "characters" VALUES(6,'{"id":6,"name":"Ilse","key":"ilse","level":2,"wisdom":0,"charisma":0,"attitude":"ally","source":{"format":"spreadsheet","name":"Ilse","id":"9","file":"cast.csv"},"met":true,"known":true}');
INSERT INTO "characters" VALUES(7,'{"id":7,"name":"Old Snik","key":"old snik","level":0,"wisdom":1,"charisma":0,"attitude":"enemy","derived":["CR 1/4 recovered from a date"],"met":true,"removed":true}');
CREATE TABLE clocks (
    id INTEGER PRIMARY KEY,
    npc INTEGER AS (json_extract(body, '$.npc')) STORED,
    running INTEGER AS (json_extract(body, '$.running') IS 1) STORED,
    shown INTEGER AS (json_extract(body, '$.shown') IS NOT NULL) STORED,
    body TEXT NOT NULL
);
INSERT INTO "clocks" VALUES(1,'{"id":1,"hero":null,"npc":3,"defense":11,"clock":{"size":4,"progress":1,"window":{"count":1,"unit":"week"},"tries":1,"limit":9,"last_try":{"scene":2,"seconds":0},"abandoned":false},"goal":"ships","running":true,"shown":"full","held":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false}}');
INSERT INTO "clocks" VALUES(2,'{"id":2,"hero":2,"npc":6,"defense":5,"clock":{"size":1,"progress":1,"window":{"count":1,"unit":"scene"},"tries":1,"limit":null,"last_try":{"scene":2,"seconds":0},"abandoned":false},"held":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false}}');
INSERT INTO "clocks" VALUES(3,'{"id":3,"hero":1,"npc":4,"defense":7,"clock":{"size":4,"progress":2,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":true},"shown":"name"}');
CREATE TABLE groups (
    id INTEGER PRIMARY KEY,
    key TEXT AS (json_extract(body, '$.key')) STORED,
    body TEXT NOT NULL
);
INSERT INTO "groups" VALUES(1,'{"id":1,"name":"Watch","key":"watch","members":[3,6],"decides":"led","leader":3}');
INSERT INTO "groups" VALUES(2,'{"id":2,"name":"Rooks","key":"rooks","members":[4,5],"decides":"alone"}');
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('live', 'undone', 'dropped')),
    scene INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    is_check INTEGER AS (json_extract(report, '$.check_kind') IS NOT NULL) STORED,
    report TEXT NOT NULL
);
INSERT INTO "journal" VALUES(1,'add','live',1,0,'{"summary":"Added the hero Mira.","lines":[{"label":"Stats","text":"Diplomacy +5, Bluff +3"},{"label":"Attributes","text":"Mighty 2, Deft 4 (advantage), Smart 3"},{"label":"Skills","text":"Lore"},{"label":"Points","text":"Conviction 5, fate 4"}],"tone":"plain","entry":1,"overruled":[],"id":1,"name":"Mira"}');
INSERT INTO "journal" VALUES(2,'add','live',1,0,'{"summary":"Added the hero Zoë 李.","lines":[{"label":"Stats","text":"Charisma +1, Diplomacy +1, Bluff +1"},{"label":"Attributes","text":"Mighty 5, Deft 2, Smart 2 (disadvantage)"},{"label":"Points","text":"Conviction 3, fate 3"}],"tone":"plain","entry":2,"overruled":[],"id":2,"name":"Zoë 李"}');
INSERT INTO "journal" VALUES(3,'add','live',1,0,'{"summary":"Added Voss.","lines":[{"label":"Stats","text":"level 4, Wisdom +1, Diplomacy +4, Sense Motive +5"},{"label":"Attributes","text":"Mighty 3, Deft 4, Smart 2"},{"label":"Attitude","text":"indifferent"}],"tone":"plain","entry":3,"overruled":[],"id":3,"name":"Voss"}');
INSERT INTO "journal" VALUES(4,'import','live',1,0,'{"summary":"Import of cast.csv: 3 added.","lines":[{"label":"Read","text":"cast.csv: spreadsheet; utf-8; abilities are scores, by their range"},{"label":"Level","text":"3 from CR"},{"label":"Added","text":"Rook, Rook (2), Ilse"},{"label":"Derived","text":"Rook (CR 1/4 recovered from a date)"}],"tone":"plain","entry":4,"overruled":[],"added":["Rook","Rook (2)","Ilse"],"updated":[],"unchanged":[],"skipped":[],"level_from":{"CR":3},"derived":{"Rook":["CR 1/4 recovered from a date"]}}');
INSERT INTO "journal" VALUES(5,'add','live',1,0,'{"summary":"Added Snik, like Rook.","lines":[{"label":"Stats","text":"level 0, Wisdom +1, Charisma +0, Diplomacy +0, Bluff +0, Sense Motive +1"},{"label":"Attitude","text":"enemy"},{"label":"Derived","text":"CR 1/4 recovered from a date"}],"tone":"plain","entry":5,"overruled":[],"id":7,"name":"Snik"}');
INSERT INTO "journal" VALUES(6,'edit','live',1,0,'{"summary":"Renamed Snik to Old Snik.","lines":[{"label":"Stats","text":"level 0, Wisdom +1, Charisma +0, Diplomacy +0, Bluff +0, Sense Motive +1"},{"label":"Attitude","text":"enemy"},{"label":"Derived","text":"CR 1/4 recovered from a date"}],"tone":"plain","entry":6,"overruled":[],"id":7,"name":"Old Snik"}');
INSERT INTO "journal" VALUES(7,'remove','live',1,0,'{"summary":"Removed Old Snik.","lines":[],"tone":"plain","entry":7,"overruled":[]}');
INSERT INTO "journal" VALUES(8,'house','live',1,0,'{"summary":"Set the house rules.","lines":[{"label":"ties","text":"fail"},{"label":"bargain_base","text":"11"},{"label":"befriend_base","text":"14"},{"label":"plain_d6","text":"off"}],"tone":"plain","entry":8,"overruled":[]}');
INSERT INTO "journal" VALUES(9,'group/save','live',1,0,'{"summary":"Saved the group Watch: Voss and Ilse, led by Voss.","lines":[],"tone":"plain","entry":9,"overruled":[]}');
INSERT INTO "journal" VALUES(10,'group/save','live',1,0,'{"summary":"Saved the group Rooks: Rook and Rook (2), each deciding alone.","lines":[],"tone":"plain","entry":10,"overruled":[]}');
INSERT INTO "journal" VALUES(11,'group/save','live',1,0,'{"summary":"Saved the group Gone: Voss and Rook, by consensus.","lines":[],"tone":"plain","entry":11,"overruled":[]}');
INSERT INTO "journal" VALUES(12,'group/remove','live',1,0,'{"summary":"Removed the group Gone.","lines":[],"tone":"plain","entry":12,"overruled":[]}');
INSERT INTO "journal" VALUES(13,'relate','live',1,0,'{"summary":"Set Voss to Mira: enemy, inclination −2.","lines":[{"label":"Standing","text":"Voss to Mira: enemy, inclination −2; successes ●●●○ 3 of 4, failures ●○ 1 of 2"},{"label":"Reason","text":"spared him"}],"tone":"plain","entry":13,"overruled":[]}');
INSERT INTO "journal" VALUES(14,'reveal/npc','live',1,0,'{"summary":"Players now know Voss and Ilse.","lines":[],"tone":"plain","entry":14,"overruled":[]}');
INSERT INTO "journal" VALUES(15,'reveal/relationship','live',1,0,'{"summary":"Players see the relationship of Voss to Mira as it is.","lines":[],"tone":"plain","entry":15,"overruled":[]}');
INSERT INTO "journal" VALUES(16,'reveal/relationship','live',1,0,'{"summary":"Players see the relationship of Ilse to Mira and Zoë 李 as intimate.","lines":[],"tone":"plain","entry":16,"overruled":[]}');
INSERT INTO "journal" VALUES(17,'bargain','live',1,0,'{"check_kind":"bargain","summary":"Mira bargains with Voss about toll: counter-offer.","lines":[{"label":"Offers","text":"news"},{"label":"Asks","text":"passage"},{"label":"Bluff","text":"23 = 20 on the d20 + 3 Bluff"},{"label":"Against","text":"6 = 1 on the d20 + 5 to see through it + 0 believable"},{"label":"The lie","text":"holds"},{"label":"Aid","text":"Zoë 李 rolls 15, total 16, and gives +2"},{"label":"Difficulty","text":"19 = 11 base + 4 level + 1 Wisdom + 5 enemy − 2 inclination + 0 even deal"},{"label":"Check","text":"17 = 9 on the d20 + 5 Diplomacy + 1 charm + 2 Zoë 李''s aid"},{"label":"Margin","text":"−2"},{"label":"Counter","text":"they would agree if the deal were favorable for them"}],"tone":"mixed","entry":17,"overruled":[],"difficulty":19,"total":17,"margin":-2,"outcome":"counter-offer","counter_offer":"favorable","stance":null,"hero":{"id":1,"name":"Mira"},"about":"toll","offer":"news","ask":"passage","replies":[{"name":"Voss","npcs":[{"id":3,"name":"Voss"}],"result":{"difficulty":19,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":4},{"label":"Wisdom","value":1},{"label":"enemy","value":5},{"label":"inclination","value":-2},{"label":"even deal","value":0}],"deal":"even","combat":false,"lie":{"held":true,"total":23,"terms":[{"label":"on the d20","value":20},{"label":"Bluff","value":3}],"difficulty":6,"difficulty_terms":[{"label":"on the d20","value":1},{"label":"to see through it","value":5},{"label":"believable","value":0}]},"check":{"total":17,"own":[{"label":"on the d20","value":9},{"label":"Diplomacy","value":5}],"added":[{"label":"charm","value":1},{"label":"Zoë 李''s aid","value":2}],"bonus":5,"die":9,"take":null,"aid":[{"name":"Zoë 李","die":15,"total":16,"gives":2}],"rerolls":[]},"total":17,"margin":-2,"outcome":"counter-offer","counter_offer":"favorable","stance":null},"sighting":1,"offer":1,"closed":{}}]}');
INSERT INTO "journal" VALUES(18,'counter','live',1,0,'{"summary":"Counter-offer made: Voss to Mira about toll, on favorable terms.","lines":[{"label":"Terms","text":"double"}],"tone":"mixed","entry":18,"overruled":[]}');
INSERT INTO "journal" VALUES(19,'bargain','live',1,0,'{"check_kind":"bargain","summary":"Zoë 李 bargains with Rook, Rook (2) about map: 1 of 2 accepted.","lines":[{"label":"To","text":"Rook: talks are over"},{"label":"Difficulty","text":"17 = 11 base + 0 level + 1 Wisdom + 5 enemy + 0 even deal"},{"label":"Check","text":"2 = 1 on the d20 + 1 Diplomacy"},{"label":"Margin","text":"−15"},{"label":"Talks","text":"they hear no more deals, from anyone, until you reopen talks"},{"label":"To","text":"Rook (2): accepted"},{"label":"Difficulty","text":"13 = 11 base + 2 level + 0 Wisdom + 0 indifferent + 0 even deal"},{"label":"Check","text":"21 = 20 on the d20 + 1 Diplomacy"},{"label":"Margin","text":"+8"}],"tone":"mixed","entry":19,"overruled":[],"difficulty":17,"total":2,"margin":-15,"outcome":"talks-over","counter_offer":null,"stance":null,"hero":{"id":2,"name":"Zoë 李"},"about":"map","offer":"","ask":"","replies":[{"name":"Rook","npcs":[{"id":4,"name":"Rook"}],"result":{"difficulty":17,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":0},{"label":"Wisdom","value":1},{"label":"enemy","value":5},{"label":"even deal","value":0}],"deal":"even","combat":false,"lie":null,"check":{"total":2,"own":[{"label":"on the d20","value":1},{"label":"Diplomacy","value":1}],"added":[],"bonus":1,"die":1,"take":null,"aid":[],"rerolls":[]},"total":2,"margin":-15,"outcome":"talks-over","counter_offer":null,"stance":null},"sighting":2,"offer":null,"closed":{"4":[false,null]}},{"name":"Rook (2)","npcs":[{"id":5,"name":"Rook (2)"}],"result":{"difficulty":13,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":2},{"label":"Wisdom","value":0},{"label":"indifferent","value":0},{"label":"even deal","value":0}],"deal":"even","combat":false,"lie":null,"check":{"total":21,"own":[{"label":"on the d20","value":20},{"label":"Diplomacy","value":1}],"added":[],"bonus":1,"die":20,"take":null,"aid":[],"rerolls":[]},"total":21,"margin":8,"outcome":"accepted","counter_offer":null,"stance":null},"sighting":3,"offer":null,"closed":{}}]}');
INSERT INTO "journal" VALUES(20,'spend/conviction','live',1,0,'{"check_kind":"bargain","summary":"With Conviction: Zoë 李 bargains with Rook, Rook (2) about map: 1 of 2 accepted.","lines":[{"label":"To","text":"Rook: counter-offer"},{"label":"Difficulty","text":"17 = 11 base + 0 level + 1 Wisdom + 5 enemy + 0 even deal"},{"label":"Conviction","text":"rerolled 1; the first roll was 1"},{"label":"Check","text":"12 = 1 on the reroll + 10 for a low reroll + 1 Diplomacy"},{"label":"Margin","text":"−5"},{"label":"Counter","text":"they would agree if the deal were favorable for them"},{"label":"To","text":"Rook (2): accepted"},{"label":"Difficulty","text":"13 = 11 base + 2 level + 0 Wisdom + 0 indifferent + 0 even deal"},{"label":"Check","text":"21 = 20 on the d20 + 1 Diplomacy"},{"label":"Margin","text":"+8"},{"label":"Points","text":"Zoë 李 has 2 Conviction left"}],"tone":"mixed","entry":20,"overruled":[],"difficulty":17,"total":12,"margin":-5,"outcome":"counter-offer","counter_offer":"favorable","stance":null,"hero":{"id":2,"name":"Zoë 李"},"about":"map","offer":"","ask":"","replies":[{"name":"Rook","npcs":[{"id":4,"name":"Rook"}],"result":{"difficulty":17,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":0},{"label":"Wisdom","value":1},{"label":"enemy","value":5},{"label":"even deal","value":0}],"deal":"even","combat":false,"lie":null,"check":{"total":12,"own":[{"label":"on the reroll","value":1},{"label":"for a low reroll","value":10},{"label":"Diplomacy","value":1}],"added":[],"bonus":1,"die":1,"take":null,"aid":[],"rerolls":[1]},"total":12,"margin":-5,"outcome":"counter-offer","counter_offer":"favorable","stance":null},"sighting":2,"offer":2,"closed":{}},{"name":"Rook (2)","npcs":[{"id":5,"name":"Rook (2)"}],"result":{"difficulty":13,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":2},{"label":"Wisdom","value":0},{"label":"indifferent","value":0},{"label":"even deal","value":0}],"deal":"even","combat":false,"lie":null,"check":{"total":21,"own":[{"label":"on the d20","value":20},{"label":"Diplomacy","value":1}],"added":[],"bonus":1,"die":20,"take":null,"aid":[],"rerolls":[]},"total":21,"margin":8,"outcome":"accepted","counter_offer":null,"stance":null},"sighting":3,"offer":null,"closed":{}}]}');
INSERT INTO "journal" VALUES(21,'changed','live',1,0,'{"summary":"The situation has changed: Rook can be asked again.","lines":[{"label":"Reason","text":"proof"}],"tone":"plain","entry":21,"overruled":[]}');
INSERT INTO "journal" VALUES(22,'bargain','live',1,0,'{"check_kind":"bargain","summary":"Zoë 李 bargains with Watch about gate: talks are over.","lines":[{"label":"Difficulty","text":"16 = 11 base + 4 level + 1 Wisdom + 0 indifferent + 0 even deal"},{"label":"Check","text":"1 = 1 called out"},{"label":"Margin","text":"−15"},{"label":"Talks","text":"they hear no more deals, from anyone, until you reopen talks"}],"tone":"bad","entry":22,"overruled":[],"difficulty":16,"total":1,"margin":-15,"outcome":"talks-over","counter_offer":null,"stance":null,"hero":{"id":2,"name":"Zoë 李"},"about":"gate","offer":"","ask":"","replies":[{"name":"Watch","npcs":[{"id":3,"name":"Voss"},{"id":6,"name":"Ilse"}],"result":{"difficulty":16,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":4},{"label":"Wisdom","value":1},{"label":"indifferent","value":0},{"label":"even deal","value":0}],"deal":"even","combat":false,"lie":null,"check":{"total":1,"own":[{"label":"called out","value":1}],"added":[],"bonus":1,"die":null,"take":null,"aid":[],"rerolls":[]},"total":1,"margin":-15,"outcome":"talks-over","counter_offer":null,"stance":null},"sighting":4,"offer":null,"closed":{"3":[false,null],"6":[false,null]}}]}');
INSERT INTO "journal" VALUES(23,'hostile','live',1,0,'{"summary":"Ilse turned hostile to Zoë 李.","lines":[],"tone":"bad","entry":23,"overruled":[]}');
INSERT INTO "journal" VALUES(24,'reopen','live',1,0,'{"summary":"Reopened talks with Ilse.","lines":[],"tone":"plain","entry":24,"overruled":[]}');
INSERT INTO "journal" VALUES(25,'negotiate','live',1,0,'{"check_kind":"opposed","summary":"Mira and Voss argue about law: Ilse sides with Mira.","lines":[{"label":"Mira","text":"14 = 9 on the d20 + 5 Diplomacy"},{"label":"Voss","text":"14 = 10 on the d20 + 4 Diplomacy"},{"label":"Tie","text":"goes to the higher bonus"}],"tone":"good","entry":25,"overruled":[],"winner":"Mira","totals":{"Mira":14,"Voss":14},"sides":[{"id":1,"name":"Mira"},{"id":3,"name":"Voss"}],"judge":{"id":6,"name":"Ilse"},"about":"law","result":{"checks":[{"total":14,"own":[{"label":"on the d20","value":9},{"label":"Diplomacy","value":5}],"added":[],"bonus":5,"die":9,"take":null,"aid":[],"rerolls":[]},{"total":14,"own":[{"label":"on the d20","value":10},{"label":"Diplomacy","value":4}],"added":[],"bonus":4,"die":10,"take":null,"aid":[],"rerolls":[]}],"winner":0,"tie_breaks":[]},"sightings":{"1":5}}');
INSERT INTO "journal" VALUES(26,'announce','live',1,0,'{"summary":"Announced: Mira and Voss argue about law: Ilse sides with Mira.","lines":[],"tone":"plain","entry":26,"overruled":[]}');
INSERT INTO "journal" VALUES(27,'scene','live',2,0,'{"summary":"Scene 2: Ambush","lines":[],"tone":"plain","entry":27,"overruled":[],"scene":2,"seconds":0}');
INSERT INTO "journal" VALUES(28,'bargain','live',2,0,'{"check_kind":"bargain","summary":"Mira pleads in combat with Rook: accepted.","lines":[{"label":"Difficulty","text":"27 = 11 base + 0 level + 1 Wisdom + 5 enemy + 0 even deal + 10 in combat"},{"label":"Check","text":"34 = 20 on the d20 + 5 Diplomacy + 9 surrender"},{"label":"Margin","text":"+7"},{"label":"Stance","text":"indifferent for this fight: holds back unless given cause"}],"tone":"good","entry":28,"overruled":[],"difficulty":27,"total":34,"margin":7,"outcome":"accepted","counter_offer":null,"stance":"indifferent","hero":{"id":1,"name":"Mira"},"about":"","offer":"","ask":"","replies":[{"name":"Rook","npcs":[{"id":4,"name":"Rook"}],"result":{"difficulty":27,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":0},{"label":"Wisdom","value":1},{"label":"enemy","value":5},{"label":"even deal","value":0},{"label":"in combat","value":10}],"deal":"even","combat":true,"lie":null,"check":{"total":34,"own":[{"label":"on the d20","value":20},{"label":"Diplomacy","value":5}],"added":[{"label":"surrender","value":9}],"bonus":5,"die":20,"take":null,"aid":[],"rerolls":[]},"total":34,"margin":7,"outcome":"accepted","counter_offer":null,"stance":"indifferent"},"sighting":6,"offer":null,"closed":{}}]}');
INSERT INTO "journal" VALUES(29,'bargain','live',2,0,'{"check_kind":"bargain","summary":"Zoë 李 pleads in combat with Rook (2): talks are over.","lines":[{"label":"Difficulty","text":"28 = 11 base + 2 level + 0 Wisdom + 5 enemy + 0 even deal + 10 in combat"},{"label":"Check","text":"0 = 0 called out"},{"label":"Margin","text":"−28"},{"label":"Talks","text":"they hear no more deals, from anyone, until you reopen talks"},{"label":"Stance","text":"enemy: the fight goes on"}],"tone":"bad","entry":29,"overruled":[],"difficulty":28,"total":0,"margin":-28,"outcome":"talks-over","counter_offer":null,"stance":"enemy","hero":{"id":2,"name":"Zoë 李"},"about":"","offer":"","ask":"","replies":[{"name":"Rook (2)","npcs":[{"id":5,"name":"Rook (2)"}],"result":{"difficulty":28,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":2},{"label":"Wisdom","value":0},{"label":"enemy","value":5},{"label":"even deal","value":0},{"label":"in combat","value":10}],"deal":"even","combat":true,"lie":null,"check":{"total":0,"own":[{"label":"called out","value":0}],"added":[],"bonus":1,"die":null,"take":null,"aid":[],"rerolls":[]},"total":0,"margin":-28,"outcome":"talks-over","counter_offer":null,"stance":"enemy"},"sighting":7,"offer":null,"closed":{"5":[false,null]}}]}');
INSERT INTO "journal" VALUES(30,'bargain','live',2,0,'{"check_kind":"bargain","summary":"Mira pleads in combat with Ilse: counter-offer.","lines":[{"label":"Difficulty","text":"28 = 11 base + 2 level + 0 Wisdom + 5 enemy + 0 even deal + 10 in combat"},{"label":"Check","text":"26 = 26 called out"},{"label":"Margin","text":"−2"},{"label":"Counter","text":"they would agree if the deal were favorable for them"},{"label":"Stance","text":"enemy: the fight goes on"}],"tone":"mixed","entry":30,"overruled":[],"difficulty":28,"total":26,"margin":-2,"outcome":"counter-offer","counter_offer":"favorable","stance":"enemy","hero":{"id":1,"name":"Mira"},"about":"","offer":"","ask":"","replies":[{"name":"Ilse","npcs":[{"id":6,"name":"Ilse"}],"result":{"difficulty":28,"difficulty_terms":[{"label":"base","value":11},{"label":"level","value":2},{"label":"Wisdom","value":0},{"label":"enemy","value":5},{"label":"even deal","value":0},{"label":"in combat","value":10}],"deal":"even","combat":true,"lie":null,"check":{"total":26,"own":[{"label":"called out","value":26}],"added":[],"bonus":5,"die":null,"take":null,"aid":[],"rerolls":[]},"total":26,"margin":-2,"outcome":"counter-offer","counter_offer":"favorable","stance":"enemy"},"sighting":8,"offer":3,"closed":{}}]}');
INSERT INTO "journal" VALUES(31,'clock/start','live',2,0,'{"summary":"Started a clock: The party against Voss (ships).","lines":[{"label":"Dice","text":"5"},{"label":"Defense","text":"11 = 5 on the d6 + 4 Deft + 2 Influence"},{"label":"Window","text":"one try every week"},{"label":"Clock","text":"○○○○ 0 of 4; window open, 9 tries left"}],"tone":"plain","entry":31,"overruled":[],"clock":1,"defense":11,"size":4,"progress":0,"state":"running","warning":""}');
INSERT INTO "journal" VALUES(32,'reveal/clock','live',2,0,'{"summary":"Players see all of the clock: The party against Voss (ships).","lines":[],"tone":"plain","entry":32,"overruled":[]}');
INSERT INTO "journal" VALUES(33,'clock/try','live',2,0,'{"check_kind":"try","summary":"Mira works on Voss (ships): failure.","lines":[{"label":"Approach","text":"an oath"},{"label":"Defense","text":"11"},{"label":"Dice","text":"2 and 1 with advantage, keeping 2"},{"label":"Check","text":"10 = 2 on the d6 + 4 Deft + 2 Lore + 2 sailor"},{"label":"Clock","text":"○○○○ 0 of 4; next window in 7 days, 8 tries left"}],"tone":"bad","entry":33,"overruled":[],"total":10,"success":false,"progress":0,"size":4,"won":false,"state":"running","defense":11,"hero":{"id":1,"name":"Mira"},"npc":{"id":3,"name":"Voss"},"goal":"ships","description":"an oath","clock":1,"before":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"result":{"defense":11,"own":[{"label":"on the d6","value":2},{"label":"Deft","value":4},{"label":"Lore","value":2}],"added":[{"label":"sailor","value":2}],"throw":{"faces":[2,1],"kept":2,"edge":"advantage","explosions":[],"confirming":[]},"fate":[],"total":10,"success":false,"critical_success":false,"critical_failure":false},"sighting":9,"warning":""}');
INSERT INTO "journal" VALUES(34,'spend/fate','live',2,0,'{"check_kind":"try","summary":"With fate: Mira works on Voss (ships): critical success.","lines":[{"label":"Approach","text":"an oath"},{"label":"Defense","text":"11"},{"label":"Dice","text":"2 and 1 with advantage, keeping 2"},{"label":"Fate","text":"6, exploding into 2"},{"label":"Check","text":"18 = 2 on the d6 + 4 Deft + 2 Lore + 8 from fate + 2 sailor"},{"label":"Clock","text":"●○○○ 1 of 4; next window in 7 days, 8 tries left"},{"label":"Points","text":"Mira has 3 fate left"}],"tone":"good","entry":34,"overruled":[],"total":18,"success":true,"progress":1,"size":4,"won":false,"state":"running","defense":11,"hero":{"id":1,"name":"Mira"},"npc":{"id":3,"name":"Voss"},"goal":"ships","description":"an oath","clock":1,"before":{"size":4,"progress":0,"window":{"count":1,"unit":"week"},"tries":0,"limit":9,"last_try":null,"abandoned":false},"result":{"defense":11,"own":[{"label":"on the d6","value":2},{"label":"Deft","value":4},{"label":"Lore","value":2},{"label":"from fate","value":8}],"added":[{"label":"sailor","value":2}],"throw":{"faces":[2,1],"kept":2,"edge":"advantage","explosions":[],"confirming":[]},"fate":[{"faces":[6],"kept":6,"edge":"none","explosions":[2],"confirming":[]}],"total":18,"success":true,"critical_success":true,"critical_failure":false},"sighting":9,"warning":""}');
INSERT INTO "journal" VALUES(35,'clock/start','live',2,0,'{"summary":"Started a clock: Zoë 李 against Ilse.","lines":[{"label":"Defense","text":"5"},{"label":"Window","text":"one try every scene"},{"label":"Clock","text":"○ 0 of 1; window open"}],"tone":"plain","entry":35,"overruled":[],"clock":2,"defense":5,"size":1,"progress":0,"state":"running","warning":""}');
INSERT INTO "journal" VALUES(36,'clock/try','live',2,0,'{"check_kind":"try","summary":"Zoë 李 works on Ilse: success, and Ilse is won over.","lines":[{"label":"Defense","text":"5"},{"label":"Check","text":"none: the GM awards this for the roleplay"},{"label":"Clock","text":"● 1 of 1; won"}],"tone":"good","entry":36,"overruled":[],"total":null,"success":true,"progress":1,"size":1,"won":true,"state":"won","defense":5,"hero":{"id":2,"name":"Zoë 李"},"npc":{"id":6,"name":"Ilse"},"goal":"","description":"","clock":2,"before":{"size":1,"progress":0,"window":{"count":1,"unit":"scene"},"tries":0,"limit":null,"last_try":null,"abandoned":false},"result":null,"sighting":10,"warning":""}');
INSERT INTO "journal" VALUES(37,'clock/start','live',2,0,'{"summary":"Started a clock: Mira against Rook.","lines":[{"label":"Defense","text":"7"},{"label":"Window","text":"one try every scene"},{"label":"Clock","text":"○○○○ 0 of 4; window open"}],"tone":"plain","entry":37,"overruled":[],"clock":3,"defense":7,"size":4,"progress":0,"state":"running","warning":""}');
INSERT INTO "journal" VALUES(38,'clock/set','live',2,0,'{"summary":"Set the clock: Mira against Rook.","lines":[{"label":"Clock","text":"●●○○ 2 of 4; window open"}],"tone":"plain","entry":38,"overruled":[],"clock":3,"defense":7,"size":4,"progress":2,"state":"running","warning":""}');
INSERT INTO "journal" VALUES(39,'reveal/clock','live',2,0,'{"summary":"Players see only the name of the clock: Mira against Rook.","lines":[{"label":"Note","text":"players see none of this while Rook is hidden"}],"tone":"plain","entry":39,"overruled":[]}');
INSERT INTO "journal" VALUES(40,'clock/abandon','live',2,0,'{"summary":"Abandoned the clock: Mira against Rook.","lines":[{"label":"Clock","text":"●●○○ 2 of 4; abandoned"}],"tone":"plain","entry":40,"overruled":[],"clock":3,"defense":7,"size":4,"progress":2,"state":"abandoned","warning":""}');
INSERT INTO "journal" VALUES(41,'advance','live',3,172800,'{"summary":"2 days later: scene 3, day 3.","lines":[{"label":"Clock","text":"The party against Voss (ships): next window in 5 days, 8 tries left"}],"tone":"plain","entry":41,"overruled":[],"scene":3,"seconds":172800}');
INSERT INTO "journal" VALUES(42,'befriend','live',3,172800,'{"check_kind":"befriend","summary":"Mira works on befriending Voss: a success, and rises to indifferent.","lines":[{"label":"Bluff","text":"23 = 20 on the d20 + 3 Bluff"},{"label":"Against","text":"6 = 1 on the d20 + 5 to see through it + 0 believable"},{"label":"The lie","text":"holds"},{"label":"Difficulty","text":"22 = 14 base + 4 level + 1 Wisdom + 5 enemy − 2 inclination + 0 even deal"},{"label":"Check","text":"26 = 10 taken + 5 Diplomacy + 9 gift + 2 from the last try"},{"label":"Margin","text":"+4"},{"label":"Standing","text":"indifferent; successes ○○○○ 0 of 4, failures ○○ 0 of 2"}],"tone":"good","entry":42,"overruled":[],"difficulty":22,"total":26,"relationship":"indifferent","successes":0,"failures":0,"hero":{"id":1,"name":"Mira"},"npc":{"id":3,"name":"Voss"},"result":{"difficulty":22,"difficulty_terms":[{"label":"base","value":14},{"label":"level","value":4},{"label":"Wisdom","value":1},{"label":"enemy","value":5},{"label":"inclination","value":-2},{"label":"even deal","value":0}],"before":{"relationship":"enemy","successes":3,"failures":1,"last":true},"after":{"relationship":"indifferent","successes":0,"failures":0,"last":true},"grade":"success","lie":{"held":true,"total":23,"terms":[{"label":"on the d20","value":20},{"label":"Bluff","value":3}],"difficulty":6,"difficulty_terms":[{"label":"on the d20","value":1},{"label":"to see through it","value":5},{"label":"believable","value":0}]},"check":{"total":26,"own":[{"label":"taken","value":10},{"label":"Diplomacy","value":5}],"added":[{"label":"gift","value":9},{"label":"from the last try","value":2}],"bonus":5,"die":null,"take":10,"aid":[],"rerolls":[]},"total":26,"margin":4},"sighting":11,"warning":""}');
INSERT INTO "journal" VALUES(43,'refill','live',4,180000,'{"summary":"Refilled Conviction and fate for Zoë 李.","lines":[],"tone":"plain","entry":43,"overruled":[]}');
INSERT INTO "journal" VALUES(44,'note','dropped',4,180000,'{"summary":"Note: A dropped note","lines":[],"tone":"plain","entry":44,"overruled":[]}');
INSERT INTO "journal" VALUES(45,'note','live',4,180000,'{"summary":"Note: He flinched","lines":[],"tone":"plain","entry":45,"overruled":[]}');
INSERT INTO "journal" VALUES(46,'house','live',4,180000,'{"summary":"Set the house rules.","lines":[{"label":"ties","text":"fail"},{"label":"bargain_base","text":"11"},{"label":"befriend_base","text":"14"},{"label":"plain_d6","text":"on"}],"tone":"plain","entry":46,"overruled":[]}');
INSERT INTO "journal" VALUES(47,'settings','live',4,180000,'{"summary":"Changed the table''s settings.","lines":[{"label":"Title","text":"Every Feature"},{"label":"Open table","text":"on"},{"label":"Auto-announce","text":"on"}],"tone":"plain","entry":47,"overruled":[]}');
INSERT INTO "journal" VALUES(48,'edit','undone',4,180000,'{"summary":"Edited Ilse.","lines":[{"label":"Stats","text":"level 2, Wisdom +2, Charisma +0, Diplomacy +0, Bluff +0, Sense Motive +2"},{"label":"Attitude","text":"ally"}],"tone":"plain","entry":48,"overruled":[],"id":6,"name":"Ilse"}');
CREATE TABLE mentions (
    character INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES journal,
    PRIMARY KEY (character, entry)
) WITHOUT ROWID;
INSERT INTO "mentions" VALUES(1,1);
INSERT INTO "mentions" VALUES(1,13);
INSERT INTO "mentions" VALUES(1,15);
INSERT INTO "mentions" VALUES(1,16);
INSERT INTO "mentions" VALUES(1,17);
INSERT INTO "mentions" VALUES(1,18);
INSERT INTO "mentions" VALUES(1,25);
INSERT INTO "mentions" VALUES(1,28);
INSERT INTO "mentions" VALUES(1,30);
INSERT INTO "mentions" VALUES(1,31);
INSERT INTO "mentions" VALUES(1,33);
INSERT INTO "mentions" VALUES(1,34);
INSERT INTO "mentions" VALUES(1,37);
INSERT INTO "mentions" VALUES(1,38);
INSERT INTO "mentions" VALUES(1,40);
INSERT INTO "mentions" VALUES(1,42);
INSERT INTO "mentions" VALUES(2,2);
INSERT INTO "mentions" VALUES(2,16);
INSERT INTO "mentions" VALUES(2,17);
INSERT INTO "mentions" VALUES(2,19);
INSERT INTO "mentions" VALUES(2,20);
INSERT INTO "mentions" VALUES(2,22);
INSERT INTO "mentions" VALUES(2,23);
INSERT INTO "mentions" VALUES(2,29);
INSERT INTO "mentions" VALUES(2,31);
INSERT INTO "mentions" VALUES(2,35);
INSERT INTO "mentions" VALUES(2,36);
INSERT INTO "mentions" VALUES(2,43);
INSERT INTO "mentions" VALUES(3,3);
INSERT INTO "mentions" VALUES(3,9);
INSERT INTO "mentions" VALUES(3,11);
INSERT INTO "mentions" VALUES(3,13);
INSERT INTO "mentions" VALUES(3,14);
INSERT INTO "mentions" VALUES(3,15);
INSERT INTO "mentions" VALUES(3,17);
INSERT INTO "mentions" VALUES(3,18);
INSERT INTO "mentions" VALUES(3,22);
INSERT INTO "mentions" VALUES(3,25);
INSERT INTO "mentions" VALUES(3,31);
INSERT INTO "mentions" VALUES(3,32);
INSERT INTO "mentions" VALUES(3,33);
INSERT INTO "mentions" VALUES(3,34);
INSERT INTO "mentions" VALUES(3,42);
INSERT INTO "mentions" VALUES(3,45);
INSERT INTO "mentions" VALUES(4,10);
INSERT INTO "mentions" VALUES(4,11);
INSERT INTO "mentions" VALUES(4,19);
INSERT INTO "mentions" VALUES(4,20);
INSERT INTO "mentions" VALUES(4,21);
INSERT INTO "mentions" VALUES(4,28);
INSERT INTO "mentions" VALUES(4,37);
INSERT INTO "mentions" VALUES(4,38);
INSERT INTO "mentions" VALUES(4,39);
INSERT INTO "mentions" VALUES(4,40);
INSERT INTO "mentions" VALUES(5,10);
INSERT INTO "mentions" VALUES(5,19);
INSERT INTO "mentions" VALUES(5,20);
INSERT INTO "mentions" VALUES(5,29);
INSERT INTO "mentions" VALUES(6,9);
INSERT INTO "mentions" VALUES(6,14);
INSERT INTO "mentions" VALUES(6,16);
INSERT INTO "mentions" VALUES(6,22);
INSERT INTO "mentions" VALUES(6,23);
INSERT INTO "mentions" VALUES(6,24);
INSERT INTO "mentions" VALUES(6,25);
INSERT INTO "mentions" VALUES(6,30);
INSERT INTO "mentions" VALUES(6,35);
INSERT INTO "mentions" VALUES(6,36);
INSERT INTO "mentions" VALUES(6,48);
INSERT INTO "mentions" VALUES(7,5);
INSERT INTO "mentions" VALUES(7,6);
INSERT INTO "mentions" VALUES(7,7);
CREATE TABLE offers (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO "offers" VALUES(1,'{"id":1,"hero":1,"npcs":[3],"deal":"favorable","sighting":1,"topic":"toll","terms":"double","made":true}');
INSERT INTO "offers" VALUES(2,'{"id":2,"hero":2,"npcs":[4],"deal":"favorable","sighting":2,"topic":"map"}');
INSERT INTO "offers" VALUES(3,'{"id":3,"hero":1,"npcs":[6],"deal":"favorable","sighting":8,"combat":true}');
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    npc INTEGER AS (json_extract(body, '$.npc')) STORED,
    key TEXT AS (json_extract(body, '$.key')) STORED,
    body TEXT NOT NULL
);
INSERT INTO "proposals" VALUES(1,'{"id":1,"npc":3,"key":"toll","topic":"toll","scene":1}');
INSERT INTO "proposals" VALUES(3,'{"id":3,"npc":5,"key":"map","topic":"map","scene":1}');
INSERT INTO "proposals" VALUES(4,'{"id":4,"npc":3,"key":"gate","topic":"gate","scene":1}');
INSERT INTO "proposals" VALUES(5,'{"id":5,"npc":6,"key":"gate","topic":"gate","scene":1}');
INSERT INTO "proposals" VALUES(6,'{"id":6,"npc":4,"key":"","topic":"","scene":2,"fight":2}');
INSERT INTO "proposals" VALUES(7,'{"id":7,"npc":5,"key":"","topic":"","scene":2,"fight":2}');
INSERT INTO "proposals" VALUES(8,'{"id":8,"npc":6,"key":"","topic":"","scene":2,"fight":2}');
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL,
    response TEXT NOT NULL
);
INSERT INTO "requests" VALUES(1,'a-key','mark','{"summary":"kept"}');
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"id":1,"title":"Every Feature","now":{"scene":4,"seconds":180000},"house":{"ties":"fail","bargain_base":11,"befriend_base":14,"plain_d6":true},"open_table":true,"auto_announce":true}');
CREATE TABLE sightings (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO "sightings" VALUES(1,'{"id":1,"what":"Bargain","hero":1,"npcs":[3],"scene":1,"dice":"Bluff 23 = 20 on the d20 + 3 Bluff; Zoë 李 aids with 16; 14 = 9 on the d20 + 5 Diplomacy","outcome":"counter-offer","stakes":"Difficulty 19, chance 19.1% (about 1 in 5)","announced":true}');
INSERT INTO "sightings" VALUES(2,'{"id":2,"what":"Bargain","hero":2,"npcs":[4],"scene":1,"dice":"Conviction: rolled 1, then 1; 12 = 1 on the reroll + 10 for a low reroll + 1 Diplomacy","outcome":"refused","stakes":"Difficulty 17, chance 20% (1 in 5)"}');
INSERT INTO "sightings" VALUES(3,'{"id":3,"what":"Bargain","hero":2,"npcs":[5],"scene":1,"dice":"21 = 20 on the d20 + 1 Diplomacy","outcome":"accepted","stakes":"Difficulty 13, chance 40% (2 in 5)"}');
INSERT INTO "sightings" VALUES(4,'{"id":4,"what":"Bargain","hero":2,"npcs":[3,6],"scene":1,"dice":"1 = 1 called out","outcome":"talks are over","stakes":"Difficulty 16, chance 25% (1 in 4)"}');
INSERT INTO "sightings" VALUES(5,'{"id":5,"what":"Negotiation","hero":1,"npcs":[3,6],"scene":1,"dice":"14 = 9 on the d20 + 5 Diplomacy","outcome":"prevails","announced":true}');
INSERT INTO "sightings" VALUES(6,'{"id":6,"what":"Plea in combat","hero":1,"npcs":[4],"scene":2,"dice":"25 = 20 on the d20 + 5 Diplomacy","outcome":"accepted","stakes":"Difficulty 27, chance 35% (7 in 20)"}');
INSERT INTO "sightings" VALUES(7,'{"id":7,"what":"Plea in combat","hero":2,"npcs":[5],"scene":2,"dice":"0 = 0 called out","outcome":"talks are over","stakes":"Difficulty 28, chance 0% (never)"}');
INSERT INTO "sightings" VALUES(8,'{"id":8,"what":"Plea in combat","hero":1,"npcs":[6],"scene":2,"dice":"26 = 26 called out","outcome":"refused","stakes":"Difficulty 28, chance 0% (never)"}');
INSERT INTO "sightings" VALUES(9,'{"id":9,"what":"Social Combat","hero":1,"npcs":[3],"scene":2,"dice":"Dice: 2 and 1 with advantage, keeping 2; Fate: 6, exploding into 2; 16 = 2 on the d6 + 4 Deft + 2 Lore + 8 from fate","outcome":"critical success","stakes":"Defense 11, chance 75% (3 in 4)","clock":1}');
INSERT INTO "sightings" VALUES(10,'{"id":10,"what":"Social Combat","hero":2,"npcs":[6],"scene":2,"outcome":"success","stakes":"Defense 5","clock":2}');
INSERT INTO "sightings" VALUES(11,'{"id":11,"what":"Befriending","hero":1,"npcs":[3],"scene":3,"dice":"Bluff 23 = 20 on the d20 + 3 Bluff; 15 = 10 taken + 5 Diplomacy","outcome":"goes well","stakes":"Difficulty 22, chance 38.2% (about 3 in 8)"}');
CREATE TABLE standings (
    id INTEGER PRIMARY KEY,
    npc INTEGER AS (json_extract(body, '$.npc')) STORED,
    hero INTEGER AS (json_extract(body, '$.hero')) STORED,
    body TEXT NOT NULL
);
INSERT INTO "standings" VALUES(1,'{"id":1,"npc":3,"hero":1,"friendship":{"relationship":"indifferent","successes":0,"failures":0,"last":true},"inclination":-2,"reason":"spared him","tried":3,"shown":true,"held":"enemy"}');
INSERT INTO "standings" VALUES(2,'{"id":2,"npc":6,"hero":1,"fought":2,"shown":true,"shown_as":"intimate"}');
INSERT INTO "standings" VALUES(3,'{"id":3,"npc":6,"hero":2,"friendship":{"relationship":"enemy","successes":0,"failures":0,"last":null},"shown":true,"shown_as":"intimate"}');
INSERT INTO "standings" VALUES(4,'{"id":4,"npc":4,"hero":2}');
INSERT INTO "standings" VALUES(5,'{"id":5,"npc":5,"hero":2,"fought":2}');
INSERT INTO "standings" VALUES(6,'{"id":6,"npc":3,"hero":2}');
INSERT INTO "standings" VALUES(7,'{"id":7,"npc":4,"hero":1,"fought":2,"stance":"indifferent"}');
CREATE UNIQUE INDEX characters_by_name ON characters (key) WHERE removed = 0;
CREATE INDEX characters_by_rank ON characters (removed, met, hero, key);
CREATE INDEX characters_known ON characters (removed, known, key);
CREATE UNIQUE INDEX groups_by_name ON groups (key);
CREATE UNIQUE INDEX standings_by_pair ON standings (npc, hero);
CREATE INDEX standings_by_hero ON standings (hero);
CREATE UNIQUE INDEX proposals_by_topic ON proposals (npc, key);
CREATE INDEX clocks_by_npc ON clocks (npc);
CREATE INDEX clocks_running ON clocks (running);
CREATE INDEX clocks_shown ON clocks (shown);
CREATE INDEX journal_by_state ON journal (state);
CREATE INDEX journal_checks ON journal (state, is_check);
CREATE INDEX changes_by_entry ON changes (entry);
CREATE INDEX changes_of_standings ON changes (row) WHERE in_table = 'standings';
COMMIT;
