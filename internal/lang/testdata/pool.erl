-module(pool).
-define(MAX_SIZE, 10).
-record(pool, {free = []}).
-type pool() :: #pool{}.

%% Dials again.
-spec redial(pool(), integer()) -> ok.
redial(_, 0) -> $";
redial(Pool, N) ->
    redial(Pool, N - 1).

close(_) -> ok.
