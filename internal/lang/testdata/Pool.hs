module Pool
  ( redial
  ) where

import Data.List

data Pool a = Pool
  { free :: [a]
  }

class Dialer d where
  dial :: d -> IO ()

instance Dialer (Pool a) where
  dial _ = pure ()

-- | Dials again.
redial' :: Int -> IO ()
redial' 0 = pure ()
redial' n = wait
  where
    wait = pure ()
