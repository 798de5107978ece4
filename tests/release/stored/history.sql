BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE game_seats (
	game TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	player TEXT, 
	name TEXT, 
	level TEXT, 
	won BOOLEAN NOT NULL, 
	helped BOOLEAN NOT NULL, 
	PRIMARY KEY (game, seat)
);
INSERT INTO "game_seats" VALUES('BDQd-LsAcbHFDsoQ',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('BDQd-LsAcbHFDsoQ',1,NULL,'Kiwi','novice',0,0);
INSERT INTO "game_seats" VALUES('BDQd-LsAcbHFDsoQ',2,NULL,'Mango','novice',0,0);
INSERT INTO "game_seats" VALUES('yR-ITUOq4w9jJkD9',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('yR-ITUOq4w9jJkD9',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('yR-ITUOq4w9jJkD9',2,NULL,'Mango','sharp',0,0);
INSERT INTO "game_seats" VALUES('1f0_Ys-R3ocMzKMY',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('1f0_Ys-R3ocMzKMY',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('1f0_Ys-R3ocMzKMY',2,NULL,'Mango','sharp',0,0);
INSERT INTO "game_seats" VALUES('_nAihC7uH9oun9dh',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('_nAihC7uH9oun9dh',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('ufx-AEK55P-gOdJx',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('ufx-AEK55P-gOdJx',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('ufx-AEK55P-gOdJx',2,NULL,'Mango','sharp',0,0);
INSERT INTO "game_seats" VALUES('bnlNRI2tBOJUot10',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('bnlNRI2tBOJUot10',1,NULL,'Kiwi','casual',1,0);
INSERT INTO "game_seats" VALUES('bnlNRI2tBOJUot10',2,NULL,'Mango','sharp',0,0);
INSERT INTO "game_seats" VALUES('e7YNvi-se2oVn_qE',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('e7YNvi-se2oVn_qE',1,NULL,'Kiwi','casual',0,0);
INSERT INTO "game_seats" VALUES('e7YNvi-se2oVn_qE',2,NULL,'Mango','casual',0,0);
INSERT INTO "game_seats" VALUES('e7YNvi-se2oVn_qE',3,NULL,'Coco','casual',0,0);
INSERT INTO "game_seats" VALUES('tjHq3-7_pjM90xRe',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('tjHq3-7_pjM90xRe',1,NULL,'Kiwi','novice',0,0);
INSERT INTO "game_seats" VALUES('tjHq3-7_pjM90xRe',2,NULL,'Mango','novice',0,0);
INSERT INTO "game_seats" VALUES('tjHq3-7_pjM90xRe',3,NULL,'Coco','novice',0,0);
INSERT INTO "game_seats" VALUES('tjHq3-7_pjM90xRe',4,NULL,'Papaya','novice',0,0);
INSERT INTO "game_seats" VALUES('CH72jld6gX-RrhHS',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('CH72jld6gX-RrhHS',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('CH72jld6gX-RrhHS',2,NULL,'Mango','novice',0,0);
INSERT INTO "game_seats" VALUES('CH72jld6gX-RrhHS',3,NULL,'Coco','sharp',1,0);
INSERT INTO "game_seats" VALUES('KLV8IRbSTgLk7buv',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('KLV8IRbSTgLk7buv',1,NULL,'Kiwi','novice',0,0);
INSERT INTO "game_seats" VALUES('KLV8IRbSTgLk7buv',2,NULL,'Mango','sharp',1,0);
INSERT INTO "game_seats" VALUES('KLV8IRbSTgLk7buv',3,NULL,'Coco','novice',0,0);
INSERT INTO "game_seats" VALUES('Ye2gt-8YEb49vJCt',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('Ye2gt-8YEb49vJCt',1,NULL,'Kiwi','casual',0,0);
INSERT INTO "game_seats" VALUES('Ye2gt-8YEb49vJCt',2,NULL,'Mango','casual',1,0);
INSERT INTO "game_seats" VALUES('Ye2gt-8YEb49vJCt',3,NULL,'Coco','casual',0,0);
INSERT INTO "game_seats" VALUES('Agjk3OkbL24vz2sK',0,NULL,'Kiwi','sharp',0,0);
INSERT INTO "game_seats" VALUES('Agjk3OkbL24vz2sK',1,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('Agjk3OkbL24vz2sK',2,NULL,'Mango','casual',0,0);
INSERT INTO "game_seats" VALUES('Agjk3OkbL24vz2sK',3,NULL,'Coco','novice',1,0);
INSERT INTO "game_seats" VALUES('l0nSepeyBSi8sfEK',0,NULL,'Kiwi','casual',1,0);
INSERT INTO "game_seats" VALUES('l0nSepeyBSi8sfEK',1,NULL,'Mango','novice',0,0);
INSERT INTO "game_seats" VALUES('l0nSepeyBSi8sfEK',2,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('l0nSepeyBSi8sfEK',3,NULL,'Coco','novice',0,0);
INSERT INTO "game_seats" VALUES('q3J0ZwwP3SGFN02S',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('q3J0ZwwP3SGFN02S',1,NULL,'Kiwi','casual',0,0);
INSERT INTO "game_seats" VALUES('q3J0ZwwP3SGFN02S',2,NULL,'Mango','casual',0,0);
INSERT INTO "game_seats" VALUES('q3J0ZwwP3SGFN02S',3,NULL,'Coco','sharp',1,0);
INSERT INTO "game_seats" VALUES('q3J0ZwwP3SGFN02S',4,NULL,'Papaya','casual',0,0);
INSERT INTO "game_seats" VALUES('q3J0ZwwP3SGFN02S',5,NULL,'Yuzu','casual',0,0);
INSERT INTO "game_seats" VALUES('jIsjVRdwzPw5xkR4',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('jIsjVRdwzPw5xkR4',1,NULL,'Kiwi','sharp',0,0);
INSERT INTO "game_seats" VALUES('jIsjVRdwzPw5xkR4',2,NULL,'Mango','sharp',0,0);
INSERT INTO "game_seats" VALUES('jIsjVRdwzPw5xkR4',3,NULL,'Coco','novice',1,0);
INSERT INTO "game_seats" VALUES('jIsjVRdwzPw5xkR4',4,NULL,'Papaya','sharp',0,0);
INSERT INTO "game_seats" VALUES('jIsjVRdwzPw5xkR4',5,NULL,'Yuzu','sharp',0,0);
INSERT INTO "game_seats" VALUES('mW3kyW6DObFfMvkD',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('mW3kyW6DObFfMvkD',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('mW3kyW6DObFfMvkD',2,NULL,'Mango','casual',0,0);
INSERT INTO "game_seats" VALUES('mW3kyW6DObFfMvkD',3,NULL,'Coco','sharp',1,0);
INSERT INTO "game_seats" VALUES('Qtl3OtqtrMVn6t9d',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('Qtl3OtqtrMVn6t9d',1,NULL,'Kiwi','casual',0,0);
INSERT INTO "game_seats" VALUES('Qtl3OtqtrMVn6t9d',2,'80bf80bb76b5d05c5bf370fd272ef542','Ana 2',NULL,1,0);
INSERT INTO "game_seats" VALUES('Qtl3OtqtrMVn6t9d',3,NULL,'Mango','casual',0,0);
INSERT INTO "game_seats" VALUES('0l1loZ-4BzyfsBSb',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('0l1loZ-4BzyfsBSb',1,'80bf80bb76b5d05c5bf370fd272ef542','Ana 2',NULL,0,0);
INSERT INTO "game_seats" VALUES('0l1loZ-4BzyfsBSb',2,NULL,'Kiwi','sharp',0,0);
INSERT INTO "game_seats" VALUES('rDnYGKaVpfYRGp_m',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,1);
INSERT INTO "game_seats" VALUES('rDnYGKaVpfYRGp_m',1,NULL,'Kiwi','novice',0,0);
INSERT INTO "game_seats" VALUES('rDnYGKaVpfYRGp_m',2,NULL,'Mango','novice',0,0);
INSERT INTO "game_seats" VALUES('x8MSQx_XguHeAxuj',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('x8MSQx_XguHeAxuj',1,'deb919c650292c7075d173b866481740','Zoë',NULL,0,0);
INSERT INTO "game_seats" VALUES('x8MSQx_XguHeAxuj',2,NULL,'Kiwi','sharp',0,0);
INSERT INTO "game_seats" VALUES('hiAQRdvCfU-k1I2A',0,'80bf80bb76b5d05c5bf370fd272ef542','Ana',NULL,1,0);
INSERT INTO "game_seats" VALUES('hiAQRdvCfU-k1I2A',1,NULL,'Kiwi','sharp',0,0);
INSERT INTO "game_seats" VALUES('hiAQRdvCfU-k1I2A',2,'deb919c650292c7075d173b866481740','Zoë',NULL,1,0);
INSERT INTO "game_seats" VALUES('hiAQRdvCfU-k1I2A',3,NULL,'Mango','sharp',0,0);
CREATE TABLE games (
	id TEXT NOT NULL, 
	record TEXT NOT NULL, 
	finished DOUBLE, 
	practice BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('BDQd-LsAcbHFDsoQ','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[1, 3, 5, 5, 8, 9, 11, 11, 11], [1, 1, 4, 4, 6, 7, 8, 8, 12], [2, 3, 5, 6, 6, 10, 10, 10, 12]], "table": [9, 12, 2, 2, 7, 4, 3, 7, 9], "moves": ["table 1", "high 1", "high 2", "table 0", "table 6", "high 2", "high 2", "high 2", "table 2", "table 3", "low 2", "low 2", "low 2", "table 4", "low 1", "low 0", "low 1", "low 1"]}',1.79822440672465848916e+09,0);
INSERT INTO "games" VALUES('yR-ITUOq4w9jJkD9','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[1, 2, 3, 3, 4, 7, 8, 11, 11], [1, 4, 6, 7, 7, 9, 9, 9, 11], [1, 2, 2, 4, 5, 10, 10, 10, 12]], "table": [3, 6, 12, 6, 5, 8, 8, 5, 12], "moves": ["table 2", "table 7", "high 2", "high 2", "high 1", "high 1", "high 1", "high 0", "high 0", "high 1", "high 1", "high 1", "table 5", "high 0", "high 1", "table 3", "table 1", "table 0", "high 0", "high 0", "table 8", "table 2", "high 2", "table 5", "table 0", "table 6", "table 5", "high 0", "high 2", "high 2", "high 2", "high 0", "high 0", "high 0", "high 1", "high 1"]}',1.79822440685948896407e+09,0);
INSERT INTO "games" VALUES('1f0_Ys-R3ocMzKMY','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 3, "teams": false}, "first": 0, "hands": [[2, 2, 3, 3, 7, 9, 9, 9, 10], [2, 4, 4, 5, 7, 8, 11, 11, 12], [1, 1, 3, 6, 8, 8, 10, 11, 12]], "table": [5, 12, 10, 6, 1, 5, 7, 6, 4], "moves": ["table 8", "table 7", "high 2", "high 2", "low 1", "low 1", "table 8", "table 3", "high 0", "high 0", "low 0", "low 0", "low 1", "high 1", "table 1", "high 2", "high 2", "high 1", "high 1", "high 1", "table 4", "table 2", "high 0", "table 3", "table 8", "low 1", "low 1"]}',1.79822440697054958345e+09,0);
INSERT INTO "games" VALUES('_nAihC7uH9oun9dh','{"format": "trio-record", "version": 1, "rules": {"mode": "nana", "players": 2, "teams": false}, "first": 0, "hands": [[3, 5, 6, 6, 6, 7, 7, 8, 9, 10], [1, 2, 2, 4, 4, 4, 8, 9, 9, 10]], "table": [5, 1, 3, 10, 3, 8, 7, 2, 1, 5], "moves": ["table 1", "table 5", "low 0", "low 0", "table 1", "table 8", "high 1", "table 1", "table 8", "low 1", "table 7", "high 1", "table 7", "low 1", "low 1", "table 2", "table 4", "low 1", "table 2", "table 4", "low 0"]}',1.79822440706431579591e+09,0);
INSERT INTO "games" VALUES('ufx-AEK55P-gOdJx','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[1, 2, 3, 4, 5, 7, 8, 10, 11], [2, 3, 6, 7, 7, 9, 9, 10, 12], [1, 2, 3, 4, 4, 5, 8, 10, 11]], "table": [12, 11, 12, 6, 5, 6, 1, 8, 9], "moves": ["table 8", "high 2", "high 2", "high 2", "low 0", "low 1", "table 0", "table 2", "table 8", "table 0", "table 2", "high 1", "low 0", "low 0", "table 7", "high 2", "low 2", "low 2", "table 3", "table 5", "table 1", "low 2", "table 6", "low 1", "table 6", "low 0", "low 2", "low 0", "low 1", "low 2", "table 1", "high 0", "low 0", "table 1", "high 0", "high 2"]}',1.7982244072188649178e+09,0);
INSERT INTO "games" VALUES('bnlNRI2tBOJUot10','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[3, 5, 5, 6, 6, 7, 7, 7, 11], [1, 2, 8, 9, 10, 10, 11, 12, 12], [1, 2, 3, 3, 4, 5, 8, 9, 10]], "table": [12, 6, 1, 2, 11, 8, 9, 4, 4], "moves": ["table 0", "high 1", "high 1", "low 0", "low 0", "low 1", "low 1", "high 0", "table 4", "high 1", "high 0", "high 0", "high 0"]}',1.79822440734608912467e+09,0);
INSERT INTO "games" VALUES('e7YNvi-se2oVn_qE','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 4, "teams": false}, "first": 0, "hands": [[1, 4, 5, 7, 8, 11, 11], [4, 4, 6, 9, 9, 9, 10], [1, 2, 2, 8, 8, 10, 12], [1, 2, 3, 3, 5, 12, 12]], "table": [3, 10, 11, 7, 5, 6, 7, 6], "moves": ["table 2", "high 0", "high 0", "table 7", "table 5", "table 4", "high 1", "high 1", "high 0", "table 6", "low 0", "low 2", "low 3", "table 1", "high 3", "low 3", "low 2", "low 2", "low 0", "low 0", "table 0", "low 3", "low 3", "low 0", "low 1", "low 1", "low 3", "low 1", "high 2", "high 3", "high 3", "table 1", "high 1", "high 2"]}',1.79822440751683354379e+09,0);
INSERT INTO "games" VALUES('tjHq3-7_pjM90xRe','{"format": "trio-record", "version": 1, "rules": {"mode": "nana", "players": 5, "teams": false}, "first": 0, "hands": [[5, 6, 8, 9, 10, 12], [1, 3, 6, 10, 10, 11], [1, 2, 2, 4, 11, 12], [5, 7, 7, 8, 9, 12], [3, 4, 7, 8, 9, 11]], "table": [1, 5, 4, 6, 3, 2], "moves": ["table 0", "low 1", "low 2", "table 4", "low 3", "low 4", "low 4", "high 4", "high 2", "low 2", "low 3", "table 1", "low 0", "low 3", "low 3", "low 3", "low 2", "high 4", "high 0", "table 5", "low 0", "table 4", "low 1", "low 4", "table 3", "low 0", "low 1"]}',1.79822440769450974471e+09,0);
INSERT INTO "games" VALUES('CH72jld6gX-RrhHS','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 4, "teams": true}, "first": 0, "hands": [[1, 2, 2, 5, 7, 8, 9, 11, 11], [1, 2, 4, 4, 6, 8, 10, 12, 12], [1, 3, 3, 4, 7, 8, 9, 10, 12], [3, 5, 5, 6, 6, 7, 9, 10, 11]], "table": [], "moves": ["offer 0 5", "offer 1 1", "offer 2 1", "offer 3 11", "low 0", "low 0", "high 1", "low 0", "low 0", "low 3", "offer 0 9", "offer 2 12", "low 1", "low 3", "low 2", "low 2", "low 3", "offer 0 8", "offer 2 4", "low 0", "low 0", "low 1", "offer 1 4", "offer 3 5", "low 2", "low 2", "high 3", "high 1", "high 0", "high 0", "high 2", "low 0", "low 0", "low 3", "low 1"]}',1.79822440785988807683e+09,0);
INSERT INTO "games" VALUES('KLV8IRbSTgLk7buv','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 4, "teams": true}, "first": 0, "hands": [[1, 2, 4, 4, 5, 7, 9, 11, 12], [2, 3, 3, 4, 5, 6, 7, 8, 10], [1, 5, 6, 7, 8, 9, 10, 11, 12], [1, 2, 3, 6, 8, 9, 10, 11, 12]], "table": [], "moves": ["offer 0 4", "offer 1 2", "offer 2 1", "offer 3 1", "low 0", "low 0", "low 1", "offer 1 3", "offer 3 2", "low 0", "low 0", "high 3", "high 3", "low 0", "low 1", "low 3", "keep 0", "high 0", "high 2", "high 3", "offer 1 3", "offer 3 3", "high 2", "high 0", "high 0", "high 3", "high 0", "high 2", "offer 1 3", "offer 3 3", "low 2", "low 0", "low 0", "low 1", "low 3", "low 3", "offer 1 4", "offer 3 10", "high 0", "high 3", "high 2", "low 1", "high 1", "low 2", "low 0", "low 3", "keep 0", "low 0", "low 1", "low 2"]}',1.79822440812865781785e+09,0);
INSERT INTO "games" VALUES('Ye2gt-8YEb49vJCt','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 4, "teams": true}, "first": 0, "hands": [[1, 1, 3, 3, 5, 9, 11, 12, 12], [1, 2, 4, 5, 6, 7, 10, 11, 12], [2, 2, 3, 5, 7, 8, 9, 10, 11], [4, 4, 6, 6, 7, 8, 8, 9, 10]], "table": [], "moves": ["offer 0 3", "offer 1 1", "offer 2 2", "offer 3 10", "low 0", "low 0", "low 3", "offer 1 2", "offer 3 4", "high 0", "high 3", "high 1", "high 0", "high 1", "high 0", "high 0", "high 1", "offer 0 3", "offer 2 2", "low 0", "low 0", "low 3", "offer 1 11", "offer 3 4", "low 1", "low 1", "low 1", "offer 0 5", "offer 2 3", "low 1", "high 1", "high 2", "high 2", "low 0", "low 2", "low 2"]}',1.79822440829167199132e+09,0);
INSERT INTO "games" VALUES('Agjk3OkbL24vz2sK','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 4, "teams": true}, "first": 0, "hands": [[1, 4, 5, 6, 7, 10, 10, 12, 12], [2, 3, 3, 4, 4, 6, 7, 11, 11], [1, 1, 6, 8, 8, 9, 9, 10, 12], [2, 2, 3, 5, 5, 7, 8, 9, 11]], "table": [], "moves": ["offer 1 7", "offer 0 1", "offer 2 1", "offer 3 2", "low 1", "low 1", "low 1", "low 0", "low 2", "low 2", "offer 0 12", "offer 2 12", "low 3", "low 1", "low 1", "offer 1 6", "offer 3 3", "low 0", "low 0", "high 2", "high 0", "high 0", "offer 1 4", "offer 3 11", "high 0", "high 0", "high 2", "offer 0 4", "offer 2 9", "low 1", "low 0", "high 1", "high 0", "low 2", "low 2", "high 1", "low 3", "high 0", "high 0", "high 2", "high 0", "high 3", "offer 0 5", "offer 2 4", "low 2", "low 2", "low 0", "low 3", "low 1", "low 0", "low 0", "low 1", "low 2", "low 3", "low 3", "low 1", "low 1", "low 1"]}',1.79822440858646488194e+09,0);
INSERT INTO "games" VALUES('l0nSepeyBSi8sfEK','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 4, "teams": true}, "first": 0, "hands": [[1, 2, 3, 3, 4, 7, 8, 9, 12], [1, 1, 3, 6, 6, 8, 10, 11, 11], [2, 6, 8, 9, 10, 10, 11, 12, 12], [2, 4, 4, 5, 5, 5, 7, 7, 9]], "table": [], "moves": ["offer 2 8", "offer 0 1", "offer 1 1", "offer 3 2", "low 1", "low 3", "low 3", "low 0", "low 0", "high 0", "high 2", "high 2", "offer 1 1", "offer 3 1", "low 2", "low 1", "low 3", "offer 2 9", "offer 0 2", "low 3", "low 3", "low 3", "high 3", "high 3", "high 0", "high 0", "high 3", "offer 1 2", "offer 3 4", "high 0", "high 2", "low 3", "low 3", "high 2", "high 1", "high 1", "offer 2 6", "offer 0 3", "high 1", "high 2", "high 2"]}',1.79822440877202200889e+09,0);
INSERT INTO "games" VALUES('q3J0ZwwP3SGFN02S','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 6, "teams": true}, "first": 0, "hands": [[1, 2, 6, 8, 9, 11], [2, 7, 7, 8, 8, 10], [2, 3, 4, 4, 9, 11], [3, 6, 6, 7, 10, 12], [1, 1, 3, 5, 5, 11], [4, 5, 9, 10, 12, 12]], "table": [], "moves": ["offer 0 1", "offer 1 2", "offer 2 2", "offer 3 12", "offer 4 1", "offer 5 12", "high 0", "high 2", "high 5", "offer 1 1", "offer 2 11", "offer 4 1", "offer 5 2", "low 3", "low 3", "low 0", "low 0", "low 4", "low 4", "low 1", "low 3", "low 4", "keep 0", "offer 2 2", "offer 5 11", "low 0", "low 4", "low 5", "offer 0 8", "offer 1 10", "offer 3 3", "offer 4 3", "low 0", "low 1", "low 2", "offer 1 7", "offer 2 4", "offer 4 11", "offer 5 4", "high 3", "high 5", "high 4", "offer 0 9", "offer 2 4", "offer 3 6", "offer 5 4", "low 0", "low 0", "low 0", "low 0", "low 0", "low 3"]}',1.79822440893641924851e+09,0);
INSERT INTO "games" VALUES('jIsjVRdwzPw5xkR4','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 6, "teams": true}, "first": 0, "hands": [[1, 3, 5, 6, 8, 8], [1, 2, 2, 6, 9, 11], [3, 5, 9, 10, 11, 12], [1, 4, 4, 7, 8, 11], [2, 6, 7, 7, 12, 12], [3, 4, 5, 9, 10, 10]], "table": [], "moves": ["offer 0 1", "offer 1 1", "offer 2 12", "offer 3 1", "offer 4 12", "offer 5 3", "low 0", "low 0", "low 5", "low 5", "high 0", "high 0", "high 0", "low 5", "low 1", "high 5", "high 1", "high 4", "offer 0 6", "offer 2 11", "offer 3 1", "offer 5 10", "low 1", "low 1", "low 1", "high 4", "high 5", "high 2", "high 2", "high 2", "high 3", "high 3", "high 1", "high 0", "high 1", "high 3", "high 5", "offer 0 8", "offer 2 10", "offer 3 8", "keep 5", "high 2", "high 2", "high 5", "offer 0 8", "offer 1 9", "offer 3 8", "offer 4 1", "low 0", "low 0", "low 1", "offer 1 2", "offer 2 9", "offer 4 2", "offer 5 9", "low 4", "low 1", "low 1", "offer 0 8", "offer 2 3", "offer 3 4", "offer 5 9", "high 4", "high 2", "high 2", "offer 0 8", "offer 1 6", "offer 3 8", "offer 4 7", "low 1", "low 4", "high 2", "high 2", "low 3", "low 3", "low 0", "low 2", "low 2", "low 0", "low 5", "low 2", "offer 0 8", "offer 2 5", "offer 3 4", "offer 5 4", "low 3", "low 3", "high 3", "high 3", "high 3"]}',1.7982244092913885116e+09,0);
INSERT INTO "games" VALUES('mW3kyW6DObFfMvkD','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 4, "teams": true}, "first": 0, "hands": [[1, 4, 4, 5, 6, 7, 10, 11, 12], [1, 2, 2, 4, 6, 6, 7, 8, 10], [1, 3, 3, 5, 5, 8, 10, 11, 12], [2, 3, 7, 8, 9, 9, 9, 11, 12]], "table": [], "moves": ["keep 0", "offer 1 1", "offer 3 12", "low 3", "low 0", "high 2", "high 3", "high 3", "low 0", "low 3", "low 2", "offer 1 2", "offer 3 2", "low 0", "low 0", "low 0", "low 1", "high 1", "low 3", "low 1", "low 1", "offer 0 7", "offer 2 3", "high 0", "high 1", "high 2", "offer 1 4", "offer 3 3", "low 2", "low 1", "low 1", "low 3", "high 2", "low 2", "low 0", "low 1", "offer 0 11", "offer 2 11", "low 3", "low 0", "low 3", "low 0", "low 2", "high 1", "low 0", "low 0", "low 0", "low 3"]}',1.79822440944499230383e+09,0);
INSERT INTO "games" VALUES('Qtl3OtqtrMVn6t9d','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 4, "teams": true}, "first": 0, "hands": [[2, 3, 6, 7, 8, 11, 11, 11, 12], [1, 1, 1, 4, 5, 5, 7, 9, 9], [3, 4, 6, 7, 8, 8, 9, 10, 10], [2, 2, 3, 4, 5, 6, 10, 12, 12]], "table": [], "moves": ["offer 0 2", "offer 2 4", "offer 1 1", "offer 3 12", "high 0", "high 1", "high 3", "offer 1 1", "offer 3 1", "low 2", "low 0", "high 0", "high 0", "high 0", "offer 1 1", "offer 3 1", "low 1", "low 1", "low 3", "offer 0 4", "offer 2 8", "low 2", "low 3", "low 3"]}',1.79822441351863265032e+09,0);
INSERT INTO "games" VALUES('0l1loZ-4BzyfsBSb','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[2, 4, 5, 6, 10, 10, 11, 11, 12], [1, 3, 4, 6, 7, 8, 9, 12, 12], [1, 1, 2, 2, 4, 5, 6, 7, 11]], "table": [5, 3, 9, 8, 9, 3, 7, 10, 8], "moves": ["high 0", "high 1", "high 1", "table 2", "table 4", "high 1", "low 0", "table 3", "table 3", "table 8", "high 1", "high 0", "high 0", "high 2", "low 1", "low 2", "low 2", "table 1", "table 5", "low 1"]}',1.7982244161866555214e+09,0);
INSERT INTO "games" VALUES('rDnYGKaVpfYRGp_m','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[1, 3, 5, 5, 8, 9, 11, 11, 11], [1, 1, 4, 4, 6, 7, 8, 8, 12], [2, 3, 5, 6, 6, 10, 10, 10, 12]], "table": [9, 12, 2, 2, 7, 4, 3, 7, 9], "moves": ["table 1", "high 1", "high 2", "table 8", "table 4", "high 2", "high 2", "high 2", "table 2", "table 3", "low 2", "low 2", "low 2", "table 0", "high 1", "low 0", "low 1", "low 1"]}',1.7982244175544378757e+09,1);
INSERT INTO "games" VALUES('x8MSQx_XguHeAxuj','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[1, 3, 6, 8, 10, 10, 11, 11, 12], [1, 2, 6, 7, 7, 8, 8, 9, 12], [1, 2, 3, 4, 4, 5, 6, 11, 12]], "table": [10, 4, 7, 9, 5, 3, 9, 5, 2], "moves": ["low 0", "low 1", "low 2", "table 8", "low 1", "low 2", "high 1", "high 0", "high 2", "table 3", "table 6", "high 1", "table 5", "low 0", "low 2", "low 1", "low 1", "table 1", "low 2", "low 2"]}',1.79822442016553044321e+09,0);
INSERT INTO "games" VALUES('hiAQRdvCfU-k1I2A','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 4, "teams": true}, "first": 0, "hands": [[1, 2, 3, 4, 4, 6, 8, 11, 12], [2, 5, 5, 5, 6, 7, 7, 11, 12], [1, 1, 3, 7, 8, 9, 9, 9, 11], [2, 3, 4, 6, 8, 10, 10, 10, 12]], "table": [], "moves": ["offer 0 2", "offer 2 9", "offer 1 12", "offer 3 12", "low 0", "low 2", "low 2", "offer 1 2", "offer 3 2", "low 3", "low 3", "high 0", "high 1", "high 3", "offer 1 2", "keep 3", "high 3", "high 3", "high 3", "offer 0 11", "offer 2 3", "low 1", "low 2", "low 3", "keep 1", "low 1", "low 1", "low 1", "offer 0 3", "offer 2 8", "low 0", "low 2", "low 3", "offer 1 11", "offer 3 4", "high 0", "high 0", "low 0", "low 0", "low 1"]}',1.79822442781071877484e+09,0);
CREATE TABLE moves (
	game TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (game, number)
)
 WITHOUT ROWID

;
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('80bf80bb76b5d05c5bf370fd272ef542','Ana');
INSERT INTO "players" VALUES('deb919c650292c7075d173b866481740','Zoë');
CREATE TABLE table_players (
	table_id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (table_id, player)
);
INSERT INTO "table_players" VALUES('h7VjoClrJ7h0','80bf80bb76b5d05c5bf370fd272ef542');
INSERT INTO "table_players" VALUES('Yh36ePx8FvmT','80bf80bb76b5d05c5bf370fd272ef542');
INSERT INTO "table_players" VALUES('dMwIQnHXkCSc','deb919c650292c7075d173b866481740');
INSERT INTO "table_players" VALUES('dMwIQnHXkCSc','80bf80bb76b5d05c5bf370fd272ef542');
INSERT INTO "table_players" VALUES('rgWkRkbURPrK','deb919c650292c7075d173b866481740');
INSERT INTO "table_players" VALUES('rgWkRkbURPrK','80bf80bb76b5d05c5bf370fd272ef542');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	code TEXT, 
	phase TEXT NOT NULL, 
	game TEXT, 
	state TEXT NOT NULL, 
	touched DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('h7VjoClrJ7h0',NULL,'over','BDQd-LsAcbHFDsoQ','{"version": 1, "code": null, "rules": {"mode": "simple", "players": 3, "teams": false}, "seats": [{"player": "80bf80bb76b5d05c5bf370fd272ef542", "name": "Ana", "level": null, "aid": "none", "wins": 1, "vacated": false}, {"player": null, "name": "Kiwi", "level": "novice", "aid": "none", "wins": 0, "vacated": false}, {"player": null, "name": "Mango", "level": "novice", "aid": "none", "wins": 0, "vacated": false}], "host": "80bf80bb76b5d05c5bf370fd272ef542", "first": 1, "locked": false, "removed": [], "options": {"pace": "fast", "show_ms": 0, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 1, "gone": [], "to_move": [], "play": {"number": 1, "id": "BDQd-LsAcbHFDsoQ", "seed": 98322266672698, "practice": false, "finished": true, "helped": [], "dismissed": [0, 0, 0], "shown": 26}}',1.79822440672473978992e+09);
INSERT INTO "tables" VALUES('Yh36ePx8FvmT',NULL,'over','rDnYGKaVpfYRGp_m','{"version": 1, "code": null, "rules": {"mode": "simple", "players": 3, "teams": false}, "seats": [{"player": "80bf80bb76b5d05c5bf370fd272ef542", "name": "Ana", "level": null, "aid": "notes", "wins": 0, "vacated": false}, {"player": null, "name": "Kiwi", "level": "novice", "aid": "none", "wins": 0, "vacated": false}, {"player": null, "name": "Mango", "level": "novice", "aid": "none", "wins": 0, "vacated": false}], "host": "80bf80bb76b5d05c5bf370fd272ef542", "first": 1, "locked": false, "removed": [], "options": {"pace": "normal", "show_ms": 0, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 1, "gone": [], "to_move": [], "play": {"number": 1, "id": "rDnYGKaVpfYRGp_m", "seed": 37473901577692, "practice": true, "finished": true, "helped": [0], "dismissed": [4, 4, 4], "shown": 26}}',1.79822441755450248722e+09);
INSERT INTO "tables" VALUES('dMwIQnHXkCSc','485869','over','x8MSQx_XguHeAxuj','{"version": 1, "code": "485869", "rules": {"mode": "simple", "players": 3, "teams": false}, "seats": [{"player": "80bf80bb76b5d05c5bf370fd272ef542", "name": "Ana", "level": null, "aid": "none", "wins": 1, "vacated": false}, {"player": "deb919c650292c7075d173b866481740", "name": "Zo\u00eb", "level": null, "aid": "none", "wins": 0, "vacated": false}, {"player": null, "name": "Kiwi", "level": "sharp", "aid": "none", "wins": 0, "vacated": false}], "host": "80bf80bb76b5d05c5bf370fd272ef542", "first": 1, "locked": false, "removed": [], "options": {"pace": "fast", "show_ms": 0, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 1, "gone": [], "to_move": [], "play": {"number": 1, "id": "x8MSQx_XguHeAxuj", "seed": 281129147586315, "practice": false, "finished": true, "helped": [], "dismissed": [0, 0, 0], "shown": 28}}',1.79822442016561317447e+09);
INSERT INTO "tables" VALUES('rgWkRkbURPrK','822473','over','hiAQRdvCfU-k1I2A','{"version": 1, "code": "822473", "rules": {"mode": "spicy", "players": 4, "teams": true}, "seats": [{"player": "80bf80bb76b5d05c5bf370fd272ef542", "name": "Ana", "level": null, "aid": "none", "wins": 1, "vacated": false}, {"player": null, "name": "Kiwi", "level": "sharp", "aid": "none", "wins": 0, "vacated": false}, {"player": "deb919c650292c7075d173b866481740", "name": "Zo\u00eb", "level": null, "aid": "none", "wins": 1, "vacated": false}, {"player": null, "name": "Mango", "level": "sharp", "aid": "none", "wins": 0, "vacated": false}], "host": "80bf80bb76b5d05c5bf370fd272ef542", "first": 1, "locked": false, "removed": [], "options": {"pace": "fast", "show_ms": 0, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 1, "gone": [], "to_move": [], "play": {"number": 1, "id": "hiAQRdvCfU-k1I2A", "seed": 188003440424382, "practice": false, "finished": true, "helped": [], "dismissed": [0, 0, 0, 0], "shown": 43}}',1.79822442781078505515e+09);
CREATE TABLE uptime (
	last_seen DOUBLE NOT NULL
);
INSERT INTO "uptime" VALUES(1.79822442971532821653e+09);
CREATE INDEX ix_tables_phase ON tables (phase);
CREATE INDEX ix_table_players_player ON table_players (player);
CREATE INDEX ix_game_seats_player ON game_seats (player);
COMMIT;
