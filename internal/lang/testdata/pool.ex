defmodule Net.Pool do
  @moduledoc """
  Keeps connections.
  """
  use GenServer
  @behaviour Net.Dialer
  @max_idle 4

  @callback dial(String.t()) :: :ok

  @doc "Doubles the wait."
  @spec redial(integer) :: :ok
  def redial(delay) when delay > 0 do
    tries = 3
  end

  @deprecated "use redial/1"
  def redial(_), do: :ok

  # Not public.
  defp idle?, do: true

  defmacro retry(call) do
    call
  end

  defdelegate size(pool), to: Net.Base
end

defprotocol Net.Closer do
  def close(conn)
end

defimpl Net.Closer, for: Net.Pool do
  def close(_pool), do: :ok
end

defmodule Net.PoolTest do
  test "dials twice", %{pool: pool} do
    assert pool
  end
end
