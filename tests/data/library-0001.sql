-- A library as Newspath wrote it in format 0001, with its starter graph cut down.
PRAGMA application_id = 1316451152;
PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE articles (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	source TEXT NOT NULL, 
	added TEXT NOT NULL, 
	warnings JSON NOT NULL, 
	sentences JSON NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "articles" VALUES('4af9892e75d15d947f6de476','Tilda Varnhagen founded Quillmere Logistics in 2015. Quillmere…','','2026-12-31T11:21:33+00:00','[]','[[0, 52], [53, 100]]','Tilda Varnhagen founded Quillmere Logistics in 2015. Quillmere Logistics has sued Brantwick Freight.');
INSERT INTO "articles" VALUES('451b7107b67e3872274ae8ff','Daniel Craig, the star of Casino Royale, married…','','2026-12-31T11:21:33+00:00','[]','[[0, 70]]','Daniel Craig, the star of Casino Royale, married Rachel Weisz in 2011.');
CREATE TABLE classes (
	id TEXT NOT NULL, 
	label TEXT NOT NULL, 
	parents TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE entities (
	id TEXT NOT NULL, 
	label TEXT NOT NULL, 
	description TEXT NOT NULL, 
	classes TEXT NOT NULL, 
	type TEXT NOT NULL, 
	wikipedia_title TEXT NOT NULL, 
	popularity INTEGER NOT NULL, 
	degree INTEGER NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "entities" VALUES('Q134077','Rachel Weisz','British actress','Q5','PER','',0,1);
INSERT INTO "entities" VALUES('Q151904','Casino Royale','James Bond film of 2006','Q11424','WORK','',0,7);
INSERT INTO "entities" VALUES('Q4547','Daniel Craig','English actor','Q5','PER','',0,3);
CREATE TABLE facts (
	head TEXT NOT NULL, 
	tail TEXT NOT NULL, 
	relation TEXT NOT NULL, 
	source INTEGER NOT NULL, 
	credit TEXT NOT NULL, 
	PRIMARY KEY (head, tail, relation, source)
)
 WITHOUT ROWID

;
INSERT INTO "facts" VALUES('Q151904','Q4547','P161',1,'starter');
CREATE TABLE mentions (
	article TEXT NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	entity TEXT NOT NULL, 
	label TEXT NOT NULL, 
	type TEXT NOT NULL, 
	confidence FLOAT NOT NULL, 
	FOREIGN KEY(article) REFERENCES articles (id)
);
INSERT INTO "mentions" VALUES('4af9892e75d15d947f6de476',0,15,'local:4af9892e75d1:tilda-varnhagen','Tilda Varnhagen','PER',0.9);
INSERT INTO "mentions" VALUES('4af9892e75d15d947f6de476',24,43,'local:4af9892e75d1:quillmere-logistics','Quillmere Logistics','ORG',0.9);
INSERT INTO "mentions" VALUES('4af9892e75d15d947f6de476',82,99,'local:4af9892e75d1:brantwick-freight','Brantwick Freight','ORG',0.9);
INSERT INTO "mentions" VALUES('451b7107b67e3872274ae8ff',0,12,'Q4547','Daniel Craig','PER',0.9);
INSERT INTO "mentions" VALUES('451b7107b67e3872274ae8ff',26,39,'Q151904','Casino Royale','WORK',0.9);
INSERT INTO "mentions" VALUES('451b7107b67e3872274ae8ff',49,61,'Q134077','Rachel Weisz','PER',0.9);
CREATE TABLE names (
	"key" TEXT NOT NULL, 
	entity TEXT NOT NULL, 
	role TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	PRIMARY KEY ("key", entity, role)
)
 WITHOUT ROWID

;
INSERT INTO "names" VALUES('casino royale','Q151904','label',0,0);
INSERT INTO "names" VALUES('daniel craig','Q4547','label',0,0);
INSERT INTO "names" VALUES('rachel weisz','Q134077','label',0,0);
CREATE TABLE relations (
	id TEXT NOT NULL, 
	label TEXT NOT NULL, 
	inverse_label TEXT NOT NULL, 
	description TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "relations" VALUES('P26','spouse','','');
INSERT INTO "relations" VALUES('P112','founded by','','');
INSERT INTO "relations" VALUES('P161','cast member','','');
CREATE TABLE sources (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "sources" VALUES(1,'starter-graph','f84b597cbcdece7ddae985f57915b32de92c663b001706fea8eab51004774a5b');
CREATE TABLE text_edges (
	article TEXT NOT NULL, 
	head TEXT NOT NULL, 
	relation TEXT NOT NULL, 
	tail TEXT NOT NULL, 
	words TEXT NOT NULL, 
	status TEXT NOT NULL, 
	confidence FLOAT NOT NULL, 
	evidence JSON NOT NULL, 
	link FLOAT NOT NULL, 
	readings JSON NOT NULL, 
	FOREIGN KEY(article) REFERENCES articles (id)
);
INSERT INTO "text_edges" VALUES('4af9892e75d15d947f6de476','local:4af9892e75d1:quillmere-logistics','P112','local:4af9892e75d1:tilda-varnhagen','founded by','asserted',0.8,'[[0, 52]]',0.9,'[[["local:4af9892e75d1:quillmere-logistics", "P112", "local:4af9892e75d1:tilda-varnhagen"], 0.9]]');
INSERT INTO "text_edges" VALUES('4af9892e75d15d947f6de476','local:4af9892e75d1:quillmere-logistics','stated','local:4af9892e75d1:brantwick-freight','sued','asserted',0.8,'[[53, 100]]',0.9,'[[["local:4af9892e75d1:quillmere-logistics", "stated", "local:4af9892e75d1:brantwick-freight"], 0.9]]');
INSERT INTO "text_edges" VALUES('451b7107b67e3872274ae8ff','Q4547','P26','Q134077','spouse','asserted',0.8,'[[0, 70]]',0.9,'[[["Q4547", "P26", "Q134077"], 0.9]]');
CREATE TABLE verdicts (
	id INTEGER NOT NULL, 
	article TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	given TEXT NOT NULL, 
	head TEXT NOT NULL, 
	relation TEXT NOT NULL, 
	tail TEXT NOT NULL, 
	label TEXT NOT NULL, 
	head_label TEXT NOT NULL, 
	tail_label TEXT NOT NULL, 
	status TEXT NOT NULL, 
	confidence FLOAT NOT NULL, 
	evidence JSON NOT NULL, 
	quote TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(article) REFERENCES articles (id)
);
INSERT INTO "verdicts" VALUES(1,'4af9892e75d15d947f6de476','unsure','2026-12-31T11:21:33+00:00','local:4af9892e75d1:quillmere-logistics','P112','local:4af9892e75d1:tilda-varnhagen','founded by','Quillmere Logistics','Tilda Varnhagen','asserted',0.8,'[[0, 52]]','Tilda Varnhagen founded Quillmere Logistics in 2015.');
INSERT INTO "verdicts" VALUES(2,'4af9892e75d15d947f6de476','confirmed','2026-12-31T11:21:33+00:00','local:4af9892e75d1:quillmere-logistics','P112','local:4af9892e75d1:tilda-varnhagen','founded by','Quillmere Logistics','Tilda Varnhagen','asserted',0.8,'[[0, 52]]','Tilda Varnhagen founded Quillmere Logistics in 2015.');
INSERT INTO "verdicts" VALUES(3,'4af9892e75d15d947f6de476','rejected','2026-12-31T11:21:33+00:00','local:4af9892e75d1:quillmere-logistics','stated','local:4af9892e75d1:brantwick-freight','sued','Quillmere Logistics','Brantwick Freight','asserted',0.8,'[[53, 100]]','Quillmere Logistics has sued Brantwick Freight.');
INSERT INTO "verdicts" VALUES(4,'451b7107b67e3872274ae8ff','confirmed','2026-12-31T11:21:33+00:00','Q4547','P26','Q134077','spouse','Daniel Craig','Rachel Weisz','asserted',0.8,'[[0, 70]]','Daniel Craig, the star of Casino Royale, married Rachel Weisz in 2011.');
INSERT INTO "verdicts" VALUES(5,'451b7107b67e3872274ae8ff','cleared','2026-12-31T11:21:33+00:00','Q4547','P26','Q134077','spouse','Daniel Craig','Rachel Weisz','asserted',0.8,'[[0, 70]]','Daniel Craig, the star of Casino Royale, married Rachel Weisz in 2011.');
INSERT INTO "verdicts" VALUES(6,'451b7107b67e3872274ae8ff','false','2026-12-31T11:21:33+00:00','Q151904','P161','Q4547','cast member','Casino Royale','Daniel Craig','asserted',1.0,'[]','');
CREATE INDEX facts_by_tail ON facts (tail);
CREATE INDEX ix_mentions_article ON mentions (article);
CREATE INDEX ix_text_edges_article ON text_edges (article);
CREATE INDEX ix_verdicts_article ON verdicts (article);
CREATE INDEX ix_verdicts_head ON verdicts (head);
CREATE INDEX ix_verdicts_tail ON verdicts (tail);
COMMIT;
