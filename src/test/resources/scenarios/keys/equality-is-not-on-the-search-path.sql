-- A domain over an enum has no = of its own, and an extension's may be in a schema that is not searched.
--> ways copy created prepared polled
--> schema
create type suit as enum ('clubs', 'hearts'); create domain trump as suit;
create schema addons; create extension ltree schema addons;
create table card(suit trump, path addons.ltree, worth int, primary key (suit, path));
--> source
insert into card select 'clubs', ('deck.' || n)::addons.ltree, n from generate_series(1, 2 * $N) n;
--> run
--> source
update card set worth = -worth where worth <= $N; delete from card where worth > $N;
--> equal
