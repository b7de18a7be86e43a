using System;

namespace Net.Pools;

public delegate void Closed(int code);

public interface IDialer : IDisposable
{
    int Dial(string address);
}

/// <summary>Keeps connections.</summary>
[Serializable]
public class Pool<T> : Base<T>, Net.IDialer where T : class
{
    public const int MaxIdle = 4;
    private static int count;
    private int size;

    public Pool(int size) : base(size) { }

    public int Size { get; set; }
    public bool Idle => size == 0;
    public int Limit { get { return size; } }

    #region Dialing
    [Obsolete("use Dial")]
    public async Task Redial<R>(int delay)
    {
        int Wait() => delay;
    }
    #endregion

#if WINDOWS
    public int Dial(string address) => 1;
#else
    public int Dial(string address) => 2;
#endif

#if SPANS
    public void Write(ReadOnlySpan<byte> data)
#else
    public void Write(byte[] data)
#endif
    {
    }

    public static Pool<T> operator +(Pool<T> a, Pool<T> b) => a;

    [Trait("speed", "slow"), Fact]
    public void Dials() { }
}

public record Address(string Host) : Place(Host);
public struct Slot { }
enum State { Idle, Busy }
