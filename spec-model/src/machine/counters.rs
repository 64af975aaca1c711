//! The `int`s in which a scenario's built-in callbacks leave a trace.

use super::{Machine, Result, Stop};
use crate::program::Address;
use crate::standard::platform::Basic;
use crate::values::bytes::Bytes;
use crate::values::number::Number;

impl Machine<'_> {
    /// Changes the `int` at an address, unless that is 0. A value that is not known stays so.
    pub fn change_int(&mut self, at: i64, change: impl FnOnce(i32) -> i32) -> Result<()> {
        if at == 0 {
            return Ok(());
        }
        let size = size_of::<i32>() as u64;
        let buffers = &self.processes[self.rank].memory.buffers;
        let is_inside = |address: &Address| {
            let buffer = buffers.get(address.buffer as usize);
            address.offset >= 0
                && buffer.is_some_and(|buffer| address.offset as u64 + size <= buffer.data.len())
        };
        let Some(address) = Address::from_code(at).filter(is_inside) else {
            return Stop::input(
                "the extra state of this callback has to be NULL, or to point to ints in a buffer",
            );
        };
        self.watch(&[address.buffer]);
        let platform = self.platform();
        let data = &mut self.process().memory.buffers[address.buffer as usize].data;
        if let Number::Int(old) = platform.read(Basic::Int, data, address.offset as u64) {
            let new = change(old as i32).to_le_bytes();
            data.store(address.offset as u64, &Bytes::repeat(&new, size), 0..size);
        }
        Ok(())
    }

    pub fn add_to_int(&mut self, at: i64, amount: i32) -> Result<()> {
        self.change_int(at, |old| old.wrapping_add(amount))
    }
}
