-- Open connections.
CREATE TABLE IF NOT EXISTS net.connections (
  host text DEFAULT ';'
);

create unique index by_host on net.connections (host);

CREATE OR REPLACE
  ALGORITHM = MERGE
VIEW "Idle" AS
SELECT *
FROM net.connections;

CREATE OR REPLACE FUNCTION redial(host text) RETURNS void AS $body$
BEGIN
  UPDATE net.connections SET host = $1;
END;
$body$ LANGUAGE plpgsql;

INSERT INTO net.connections VALUES ('create table not_this');

DELIMITER //
CREATE DEFINER=`root`@`localhost` PROCEDURE `drain`()
BEGIN
  DELETE FROM connections;
END //
DELIMITER ;

CREATE PROC [dbo].[Close Pool] @size int AS
CREATE TABLE #closing (id int);
SELECT 1;
GO

CREATE OR REPLACE PACKAGE BODY pool AS
  PROCEDURE grow IS
  BEGIN
    NULL;
  END grow;

  FUNCTION is_full RETURN BOOLEAN IS
  BEGIN
    RETURN TRUE;
  END;
END pool;
/

{% macro idle_for(minutes) %}
  now() - last_used > {{ minutes }}
{% endmacro %}
