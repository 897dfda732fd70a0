package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.DataRecordIF;
import com.datamirror.ts.target.publication.userexit.DataTypeConversionException;
import com.datamirror.ts.target.publication.userexit.InvalidSetDataException;
import com.datamirror.ts.target.publication.userexit.Timestamp12;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Turns each call with a column's name into that with its number. */
abstract class RecordByName implements DataRecordIF {
    abstract int numberOf(String name);

    @Override
    public final String getColumnNativeType(String column) {
        return getColumnNativeType(numberOf(column));
    }

    @Override
    public final int getColumnNetworkDataType(String column) {
        return getColumnNetworkDataType(numberOf(column));
    }

    @Override
    public final int getColumnSize(String column) {
        return getColumnSize(numberOf(column));
    }

    @Override
    public final int getColumnLength(String column) {
        return getColumnLength(numberOf(column));
    }

    @Override
    public final int getColumnScale(String column) {
        return getColumnScale(numberOf(column));
    }

    @Override
    public final boolean isNullable(String column) {
        return isNullable(numberOf(column));
    }

    @Override
    public final boolean isKey(String column) {
        return isKey(numberOf(column));
    }

    @Override
    public final boolean isNull(String column) {
        return isNull(numberOf(column));
    }

    @Override
    public final boolean isDataAvailable(String column) {
        return isDataAvailable(numberOf(column));
    }

    @Override
    public final boolean isReadOnly(String column) {
        return isReadOnly(numberOf(column));
    }

    @Override
    public final @Nullable String getString(String column) throws DataTypeConversionException {
        return getString(numberOf(column));
    }

    @Override
    public final boolean getBoolean(String column) throws DataTypeConversionException {
        return getBoolean(numberOf(column));
    }

    @Override
    public final byte getByte(String column) throws DataTypeConversionException {
        return getByte(numberOf(column));
    }

    @Override
    public final short getShort(String column) throws DataTypeConversionException {
        return getShort(numberOf(column));
    }

    @Override
    public final int getInt(String column) throws DataTypeConversionException {
        return getInt(numberOf(column));
    }

    @Override
    public final long getLong(String column) throws DataTypeConversionException {
        return getLong(numberOf(column));
    }

    @Override
    public final float getFloat(String column) throws DataTypeConversionException {
        return getFloat(numberOf(column));
    }

    @Override
    public final double getDouble(String column) throws DataTypeConversionException {
        return getDouble(numberOf(column));
    }

    @Override
    public final @Nullable BigDecimal getBigDecimal(String column) throws DataTypeConversionException {
        return getBigDecimal(numberOf(column));
    }

    @Override
    public final byte @Nullable [] getBytes(String column) throws DataTypeConversionException {
        return getBytes(numberOf(column));
    }

    @Override
    public final @Nullable Date getDate(String column) throws DataTypeConversionException {
        return getDate(numberOf(column));
    }

    @Override
    public final @Nullable Time getTime(String column) throws DataTypeConversionException {
        return getTime(numberOf(column));
    }

    @Override
    public final @Nullable Timestamp getTimestamp(String column) throws DataTypeConversionException {
        return getTimestamp(numberOf(column));
    }

    @Override
    public final @Nullable Timestamp12 getTimestamp12(String column) throws DataTypeConversionException {
        return getTimestamp12(numberOf(column));
    }

    @Override
    public final @Nullable Object getObject(String column) throws DataTypeConversionException {
        return getObject(numberOf(column));
    }

    @Override
    public final void setNull(String column) throws DataTypeConversionException, InvalidSetDataException {
        setNull(numberOf(column));
    }

    @Override
    public final void setString(String column, @Nullable String value)
            throws DataTypeConversionException, InvalidSetDataException {
        setString(numberOf(column), value);
    }

    @Override
    public final void setBoolean(String column, boolean value)
            throws DataTypeConversionException, InvalidSetDataException {
        setBoolean(numberOf(column), value);
    }

    @Override
    public final void setByte(String column, byte value) throws DataTypeConversionException, InvalidSetDataException {
        setByte(numberOf(column), value);
    }

    @Override
    public final void setShort(String column, short value) throws DataTypeConversionException, InvalidSetDataException {
        setShort(numberOf(column), value);
    }

    @Override
    public final void setInt(String column, int value) throws DataTypeConversionException, InvalidSetDataException {
        setInt(numberOf(column), value);
    }

    @Override
    public final void setLong(String column, long value) throws DataTypeConversionException, InvalidSetDataException {
        setLong(numberOf(column), value);
    }

    @Override
    public final void setFloat(String column, float value) throws DataTypeConversionException, InvalidSetDataException {
        setFloat(numberOf(column), value);
    }

    @Override
    public final void setDouble(String column, double value)
            throws DataTypeConversionException, InvalidSetDataException {
        setDouble(numberOf(column), value);
    }

    @Override
    public final void setBigDecimal(String column, @Nullable BigDecimal value)
            throws DataTypeConversionException, InvalidSetDataException {
        setBigDecimal(numberOf(column), value);
    }

    @Override
    public final void setBytes(String column, byte @Nullable [] value)
            throws DataTypeConversionException, InvalidSetDataException {
        setBytes(numberOf(column), value);
    }

    @Override
    public final void setDate(String column, @Nullable Date value)
            throws DataTypeConversionException, InvalidSetDataException {
        setDate(numberOf(column), value);
    }

    @Override
    public final void setTime(String column, @Nullable Time value)
            throws DataTypeConversionException, InvalidSetDataException {
        setTime(numberOf(column), value);
    }

    @Override
    public final void setTimestamp(String column, @Nullable Timestamp value)
            throws DataTypeConversionException, InvalidSetDataException {
        setTimestamp(numberOf(column), value);
    }

    @Override
    public final void setTimestamp12(String column, @Nullable Timestamp12 value)
            throws DataTypeConversionException, InvalidSetDataException {
        setTimestamp12(numberOf(column), value);
    }
}
