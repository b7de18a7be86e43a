open Net

let max_size = 10

type 'a t = {
  free : 'a list;
}

exception Full

(* Dials again. (* nested *) *)
let rec redial ?(attempts = 3) pool =
  let wait n = n * 2 in
  log "(" '('

and give_up pool = ()

let ( >>= ) a f = f a

module type Dialer = sig
  val dial : string -> t
end

module Make (D : Dialer) = struct
  let close = function
    | [] -> ()
end

let () = run ()

let[@inline] is_idle conn = conn.idle
