return { depth = DEPTHS.DEEP }
