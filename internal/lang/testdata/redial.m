% Dials again.
function [ok, wait] = redial(pool)
ok = pool';
wait = backoff(2);
end

function n = backoff(attempt)
    n = attempt * 2;
end
