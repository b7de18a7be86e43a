<?php

namespace App\Net;

const MAX_IDLE = 4;

interface Dialer extends \Countable
{
    public function dial(string $address): int;
}

trait Retries
{
    abstract protected function wait(): void;
}

/** Keeps connections. */
#[Singleton]
final class Pool extends Base implements Dialer, Io\Closer
{
    use Retries;

    public const PORT = 80;
    private static array $all = [];
    private int $size = 0;

    /**
     * @deprecated use dial
     */
    public function redial(int $delay = 1): void
    {
        $tries = 3;
    }

    #[Test]
    public function dials(): void {}
}

enum State: string implements Named
{
    case Idle = 'idle';
}

function connect(): Pool
{
    return new Pool();
}
