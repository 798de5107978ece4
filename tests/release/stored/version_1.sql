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
INSERT INTO "game_seats" VALUES('Za4oFOV5gMtn4vb0',0,'955c9be0a6e2e0d569f55afd072fc239','Ana',NULL,0,0);
INSERT INTO "game_seats" VALUES('Za4oFOV5gMtn4vb0',1,NULL,'Kiwi','sharp',1,0);
INSERT INTO "game_seats" VALUES('Za4oFOV5gMtn4vb0',2,NULL,'Mango','sharp',0,0);
CREATE TABLE games (
	id TEXT NOT NULL, 
	record TEXT NOT NULL, 
	finished DOUBLE, 
	practice BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('Za4oFOV5gMtn4vb0','{"format": "trio-record", "version": 1, "rules": {"mode": "simple", "players": 3, "teams": false}, "first": 0, "hands": [[2, 2, 5, 6, 7, 8, 10, 11, 12], [1, 1, 1, 3, 4, 5, 7, 7, 10], [2, 3, 4, 5, 6, 9, 11, 11, 12]], "table": [3, 8, 12, 9, 4, 8, 6, 9, 10], "moves": ["high 1", "table 3", "low 1", "low 1", "low 1", "high 0", "high 0", "high 2", "high 0", "table 7", "high 2", "high 2", "table 5", "table 2", "table 0", "low 1", "table 3", "table 2", "high 0", "high 2", "high 0", "high 2", "high 2", "high 2", "high 0", "table 3", "table 7", "high 2"]}',1.79819007823785161973e+09,0);
INSERT INTO "games" VALUES('3FeEGuzULpXgq0Cf','{"format": "trio-record", "version": 1, "rules": {"mode": "spicy", "players": 4, "teams": true}, "first": 0, "hands": [[1, 3, 4, 5, 7, 8, 9, 10, 12], [2, 5, 6, 6, 6, 7, 8, 10, 10], [1, 2, 3, 4, 4, 5, 11, 12, 12], [1, 2, 3, 7, 8, 9, 9, 11, 11]], "table": [], "moves": []}',NULL,0);
CREATE TABLE moves (
	game TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (game, number)
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES('3FeEGuzULpXgq0Cf',1,'offer 0 1');
INSERT INTO "moves" VALUES('3FeEGuzULpXgq0Cf',2,'offer 1 2');
INSERT INTO "moves" VALUES('3FeEGuzULpXgq0Cf',3,'offer 2 1');
INSERT INTO "moves" VALUES('3FeEGuzULpXgq0Cf',4,'offer 3 1');
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('955c9be0a6e2e0d569f55afd072fc239','Ana');
CREATE TABLE table_players (
	table_id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (table_id, player)
);
INSERT INTO "table_players" VALUES('tFcL1s7bxWsY','955c9be0a6e2e0d569f55afd072fc239');
INSERT INTO "table_players" VALUES('10t9i0TxT_Y6','955c9be0a6e2e0d569f55afd072fc239');
INSERT INTO "table_players" VALUES('v4zbxHEq3AIH','955c9be0a6e2e0d569f55afd072fc239');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	code TEXT, 
	phase TEXT NOT NULL, 
	game TEXT, 
	state TEXT NOT NULL, 
	touched DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('tFcL1s7bxWsY',NULL,'over','Za4oFOV5gMtn4vb0','{"version": 1, "code": null, "rules": {"mode": "simple", "players": 3, "teams": false}, "seats": [{"player": "955c9be0a6e2e0d569f55afd072fc239", "name": "Ana", "level": null, "aid": "none", "wins": 0, "vacated": false}, {"player": null, "name": "Kiwi", "level": "sharp", "aid": "none", "wins": 1, "vacated": false}, {"player": null, "name": "Mango", "level": "sharp", "aid": "none", "wins": 0, "vacated": false}], "host": "955c9be0a6e2e0d569f55afd072fc239", "first": 1, "locked": false, "removed": [], "options": {"pace": "fast", "show_ms": 0, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 1, "gone": [], "to_move": [], "play": {"number": 1, "id": "Za4oFOV5gMtn4vb0", "seed": 163106747831062, "practice": false, "finished": true, "helped": [], "dismissed": [0, 0, 0], "shown": 40}}',1.79819007823789572711e+09);
INSERT INTO "tables" VALUES('10t9i0TxT_Y6','706415','lobby',NULL,'{"version": 1, "code": "706415", "rules": {"mode": "simple", "players": 3, "teams": false}, "seats": [{"player": "955c9be0a6e2e0d569f55afd072fc239", "name": "Ana", "level": null, "aid": "none", "wins": 0, "vacated": false}, {"player": null, "name": null, "level": null, "aid": "none", "wins": 0, "vacated": false}, {"player": null, "name": null, "level": null, "aid": "none", "wins": 0, "vacated": false}], "host": "955c9be0a6e2e0d569f55afd072fc239", "first": 0, "locked": false, "removed": [], "options": {"pace": "fast", "show_ms": 0, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 0, "gone": [], "to_move": [], "play": null}',1.79819007825984406466e+09);
INSERT INTO "tables" VALUES('v4zbxHEq3AIH',NULL,'playing','3FeEGuzULpXgq0Cf','{"version": 1, "code": null, "rules": {"mode": "spicy", "players": 4, "teams": true}, "seats": [{"player": "955c9be0a6e2e0d569f55afd072fc239", "name": "Ana", "level": null, "aid": "none", "wins": 0, "vacated": false}, {"player": "955c9be0a6e2e0d569f55afd072fc239", "name": "Ana 2", "level": null, "aid": "notes", "wins": 0, "vacated": false}, {"player": "955c9be0a6e2e0d569f55afd072fc239", "name": "Ana 3", "level": null, "aid": "none", "wins": 0, "vacated": false}, {"player": "955c9be0a6e2e0d569f55afd072fc239", "name": "Ana 4", "level": null, "aid": "none", "wins": 0, "vacated": false}], "host": "955c9be0a6e2e0d569f55afd072fc239", "first": 1, "locked": false, "removed": [], "options": {"pace": "fast", "show_ms": 20000, "turn_seconds": 0, "confirm": false}, "paused": false, "games": 1, "gone": [], "to_move": [], "play": {"number": 1, "id": "3FeEGuzULpXgq0Cf", "seed": 175715277787802, "practice": false, "finished": false, "helped": [1], "dismissed": [0, 0, 0, 0], "shown": 1}}',1.79819007845755648609e+09);
CREATE TABLE uptime (
	last_seen DOUBLE NOT NULL
);
INSERT INTO "uptime" VALUES(1.79819007855441617962e+09);
CREATE INDEX ix_tables_phase ON tables (phase);
CREATE INDEX ix_table_players_player ON table_players (player);
CREATE INDEX ix_game_seats_player ON game_seats (player);
COMMIT;
