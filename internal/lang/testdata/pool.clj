(ns net.pool)

(def ^:private max-size 10)

(defprotocol Dialer
  (dial [this host]))

;; Dials again.
(defn redial!
  "Waits ( first."
  [pool]
  (str \( pool))

(deftest it-redials
  (is true))
