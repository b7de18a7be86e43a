/** Opens connections. */
export interface Dialer<T> extends Closer, io.Reader<T> {
  address: string;
  dial(address: string): Promise<T>;
  onClose: (code: number) => void;
}

export type Options = {
  size: number;
};

export const enum State { Idle, Busy }

export function connect(port: number): void;
export function connect(port: number | string): void {
  const attempt = 1;
}

declare function ping(): void;

@Injectable()
export abstract class Pool<T> extends Base<T> implements Dialer<T>, Closer {
  static readonly limit = 4;
  private size = 0;

  constructor(private readonly name: string) {
    super();
  }

  // Doubles the wait.
  @Retry(3)
  async redial(): Promise<void> {}

  abstract close(): void;
}

export namespace net.tls {
  export const wrap = <T>(socket: T): T => socket;
}
