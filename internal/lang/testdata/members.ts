export const teams = router({
  rename: procedure.input(schema).mutation(async ({ input }) => input),
});

export const handler = withAuth(cached(async (request) => request));
export const names = users.map((user) => user.name);
export const load = createAsyncThunk("load", async () => 1);

class Editor {
  save = debounce(() => this.write(), 300);
  #track = action(function () {});

  constructor() {
    this.resize = throttle(() => {});
    const total = sum(this.rows, (row) => row.size);
  }
}

exports.list = catchAsync(async (request) => request);

export const leases = router({
  renew: procedure.input(schema).mutation(renewLease),
  list: builder.query({ url: "/leases" }),
  count: db.query(countSQL),
});

class Gauge {
  redraw = throttle(this.draw, 100);
}
